import mimetypes


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(served):
    mimetypes.add_type("text/plain", ".js")  # as many Windows registries do
    served.restart()
    answer = served.browser().get("/static/js/table.js")
    assert answer.headers["content-type"].startswith("text/javascript")
