"""A real Neo4j server: in Docker where that runs, otherwise from its Maven artifact."""

import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from neo4j import GraphDatabase
from neo4j.exceptions import DriverError, Neo4jError

IMAGE = "neo4j:5.26"
POM = Path(__file__).with_name("neo4j.pom.xml")
START_SECONDS = 180


class Neo4jMissingError(Exception):
    """This machine has no way to run Neo4j."""


@dataclass(frozen=True)
class Neo4jServer:
    uri: str
    user: str
    password: str
    killed: Callable  # a context manager: the server dies on entry and is back after the exit

    @property
    def settings(self):
        """Keywords for `Settings`."""
        return {"neo4j_uri": self.uri, "neo4j_user": self.user, "neo4j_password": self.password}

    @property
    def environment(self):
        """The same for a child process."""
        return {"NEO4J_URI": self.uri, "NEO4J_USERNAME": self.user, "NEO4J_PASSWORD": self.password}

    def run(self, cypher, **parameters):
        """Run any statement with the server's own account, and return its rows."""
        with self._driver() as driver, driver.session() as session:
            return session.run(cypher, parameters).data()

    def empty(self):
        """Remove all data and constraints."""
        with self._driver() as driver, driver.session() as session:
            session.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS").consume()
            for name in session.run("SHOW CONSTRAINTS YIELD name").value():
                session.run("DROP CONSTRAINT $name", name=name).consume()

    def _driver(self):
        return GraphDatabase.driver(self.uri, auth=(self.user, self.password))


@contextmanager
def running_neo4j(pom=None):
    """Yield a `Neo4jServer` with an empty database, on loopback, with authentication on.

    With `pom`, it runs from the artifacts that this Maven project names.
    """
    start = _in_docker if not pom and _docker_runs() else partial(_from_maven, pom or POM)
    with start(_free_port(), secrets.token_hex(12)) as server:
        yield server


def _docker_runs():
    docker = shutil.which("docker")
    return docker and subprocess.run([docker, "info"], capture_output=True).returncode == 0


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def _in_docker(port, password):
    from testcontainers.core.container import DockerContainer

    @contextmanager
    def killed():
        container.get_wrapped_container().kill()
        try:
            yield
        finally:
            container.get_wrapped_container().restart()
            _wait_for(server)

    server = Neo4jServer(f"bolt://127.0.0.1:{port}", "neo4j", password, killed)
    container = DockerContainer(IMAGE).with_env("NEO4J_AUTH", f"neo4j/{password}")
    container.with_env("NEO4J_dbms_usage__report_enabled", "false")
    with container.with_bind_ports(7687, ("127.0.0.1", port)):
        _wait_for(server)
        yield server


@contextmanager
def _from_maven(pom, port, password):
    if not (shutil.which("mvn") and shutil.which("java")):
        raise Neo4jMissingError("Neo4j needs Docker, or Maven and Java 17 or later.")
    with tempfile.TemporaryDirectory(prefix="neo4j-") as folder:
        home = Path(folder).resolve()
        process = _Process(home, port, pom)
        server = Neo4jServer(f"bolt://127.0.0.1:{port}", "neo4j", password, process.killed)
        process.server = server
        try:
            process.start(Neo4jServer(server.uri, "neo4j", "neo4j", process.killed))
            with GraphDatabase.driver(server.uri, auth=("neo4j", "neo4j")) as driver:
                change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password"
                driver.execute_query(change, password=password, database_="system")
            yield server
        finally:
            process.kill()


class _Process:
    def __init__(self, home, port, pom):
        (home / "neo4j.conf").write_text(
            f"server.bolt.listen_address=127.0.0.1:{port}\n"
            f"server.bolt.advertised_address=127.0.0.1:{port}\n"
            "server.http.enabled=false\n"
            "server.memory.pagecache.size=512m\n"
            "db.tx_log.preallocate=false\n"
            "dbms.usage_report.enabled=false\n"
        )
        self._log = home / "server.log"
        self._command = [
            *("java", "-Xmx2g", "-XX:+UseParallelGC", "-cp", _class_path(home, pom)),
            *("org.neo4j.server.CommunityEntryPoint", f"--home-dir={home}", f"--config-dir={home}"),
        ]
        self._java = None
        self.server = None

    def start(self, account):
        with self._log.open("ab") as log:
            self._java = subprocess.Popen(self._command, stdout=log, stderr=log)
        _wait_for(account, self._raise_if_ended)

    def kill(self):
        if self._java:
            self._java.kill()
            self._java.wait()

    @contextmanager
    def killed(self):
        self.kill()
        try:
            yield
        finally:
            self.start(self.server)

    def _raise_if_ended(self):
        if self._java.poll() is not None:
            raise RuntimeError(f"Neo4j ended:\n{self._log.read_text()[-2000:]}")


def _class_path(home, pom):
    output = home / "class-path"
    maven = ["mvn", "-q", "-B", "-f", pom, "dependency:build-classpath"]
    maven.append(f"-Dmdep.outputFile={output}")
    for mode in (["--offline"], []):  # what was fetched once needs no network again
        done = subprocess.run(maven + mode, capture_output=True, text=True)
        if done.returncode == 0:
            return output.read_text().strip()
    raise Neo4jMissingError(f"Maven could not fetch Neo4j:\n{done.stdout[-1000:]}")


def _wait_for(server, check_alive=lambda: None):
    deadline = time.monotonic() + START_SECONDS
    while True:
        try:
            server.run("RETURN 1")
            return
        except (DriverError, Neo4jError) as error:
            if getattr(error, "code", "") == "Neo.ClientError.Security.CredentialsExpired":
                return  # the first password, which the server wants changed
            if time.monotonic() > deadline:
                raise
        check_alive()
        time.sleep(0.2)
