from typer.testing import CliRunner

from tableside.cli.app import app


def run(*words):
    return CliRunner().invoke(app, [str(word) for word in words])
