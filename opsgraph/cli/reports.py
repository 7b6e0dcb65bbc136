from opsgraph.cli.output import print_json, say, warn


def print_report(report, as_json):
    for text in (*report.warnings, *report.errors):
        warn(text)
    if as_json:
        return print_json(report)
    for d in report.documents:
        say(f"{d.status} {d.document} {d.detail}")


def print_preview(preview, has_key):
    print_json(preview)
