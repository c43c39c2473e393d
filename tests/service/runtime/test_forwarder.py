"""The forwarder delivers every frame, or says that it did not."""

from tests.serving import Relay, events, eventually, kinesic, metric, refusal, until

TOKEN = {"KINESIC_TOKEN": "s3cret"}


def test_a_forwarded_file_gives_its_events(service, show_file, show_events):
    with service.subscribe("stream=hall") as socket:
        arguments = ("--source", show_file, "--stream", "hall", "--speed", 50)
        assert kinesic("forward", service.address, *arguments).returncode == 0
        assert events(until(socket, state="ended")) == show_events


def test_events_resume_after_either_side_is_killed(serve, start, show_file):
    def forward():
        arguments = ("--source", show_file, "--loop", "--speed", 8)
        return start("forward", f"ws://{service.address}", *arguments, env=TOKEN)

    service = serve(env=TOKEN)
    with service.subscribe("token=s3cret") as socket:
        forwarder = forward()
        until(socket, type="action", label="wave")
        forwarder.kill()
        until(socket, state="ended")
        forwarder = forward()
        until(socket, type="action", label="wave")

    service.kill()
    eventually(lambda: "trying again" in forwarder.stderr)
    service = start("serve", "--port", service.port, env=TOKEN).ready()
    with service.subscribe("token=s3cret") as socket:
        assert until(socket, type="action", label="wave")
    forwarder.stop()
    assert "s3cret" not in forwarder.stderr


def test_a_wrong_token_ends_the_forwarder_with_its_cause(serve, show_file):
    service = serve(env=TOKEN)
    assert "token" in refusal("forward", service.address, "--source", show_file, "--token", "no")


def test_a_forwarded_file_whose_connection_broke_is_no_success(serve, start, show_file):
    service = serve()
    relay = Relay(service.port)
    forwarder = start("forward", f"127.0.0.1:{relay.port}", "--source", show_file, "--speed", 3)
    eventually(lambda: metric(service, 'frames_total{stream="default"}'))
    relay.drop(far_side=True)
    assert forwarder.process.wait(60) == 1
    assert "may have missed some frames" in forwarder.stderr
