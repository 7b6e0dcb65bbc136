"""One question to the model, answered as a record, with one chance to mend a faulty answer."""

from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from opsgraph.errors import UnavailableError
from opsgraph.normalize.notes import Notes
from opsgraph.normalize.parse import RejectedError, json_blocks
from opsgraph.pipeline.paying import paid_call
from opsgraph.pipeline.store import Store


class Form(BaseModel):
    """What the model fills in. Structured output needs closed objects; a reply may say more."""

    model_config = ConfigDict(frozen=True, json_schema_extra={"additionalProperties": False})


class FaultyAnswerError(UnavailableError):
    """`cause` is for the user; `feedback` goes to the model."""

    def __init__(self, cause: str, feedback: str = "") -> None:
        super().__init__(cause, "Ask again, or in other words.")
        self.feedback = feedback or cause


F = TypeVar("F", bound=Form)
T = TypeVar("T")


def consult(store: Store, system: str, user: str, form: type[F], use: Callable[[F], T]) -> T:
    """What `use` makes of the answer. It raises FaultyAnswerError to ask for a better one."""
    text = _answer(store, system, user, form)
    try:
        return use(_filled(form, text))
    except FaultyAnswerError as fault:
        user += f"\n\nYou answered:\n{text}\n\nThat failed: {fault.feedback}\nAnswer again."
    return use(_filled(form, _answer(store, system, user, form)))


def _answer(store: Store, system: str, user: str, form: type[Form]) -> str:
    reply = paid_call(store, system, user, form.model_json_schema())
    if reply.stop_reason != "end_turn":
        raise FaultyAnswerError(f"The model did not finish its answer ({reply.stop_reason}).")
    return reply.text


def _filled(form: type[F], text: str) -> F:
    try:
        return form.model_validate(json_blocks(text, Notes())[0])
    except (RejectedError, ValidationError):
        fields = ", ".join(form.model_fields)
        raise FaultyAnswerError(f"The model's answer is no JSON object with {fields}.") from None
