"""`kinesic demo`."""

from tests.serving import eventually


def test_the_demo_says_what_it_is_and_prints_every_label(start, model):
    demo = start("demo", "--port", 0, "--speed", 20).ready()
    eventually(lambda: all(f"player 1  {label} (" in demo.stdout for label in model.labels))
    assert "synthesised" in demo.stderr
    demo.stop()
    assert "trying again" not in demo.stderr
