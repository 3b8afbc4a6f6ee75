import asyncio

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from pyramidarena.v1.referee_pb2_grpc import RefereeServiceStub
from referee.net import server
from tests.referee.client import hello, referee, say


def served(test):
    async def scenario():
        async with referee() as (lobby, channel):
            lobby.expect("bob", token="secret", remote=True)
            return await test(channel)

    return asyncio.run(scenario())


def refusal(open_stream):
    async def test(channel):
        with pytest.raises(grpc.aio.AioRpcError) as raised:
            await (await open_stream(channel)).read()
        return raised.value.code().name, raised.value.details()

    return served(test)


def test_the_token_says_who_it_is():
    async def test(channel):
        return await (await hello(channel, "secret")).read()

    assert served(test).events[0].welcome.name == "bob"


def test_a_wrong_token_is_unauthenticated():
    assert refusal(lambda channel: hello(channel, "guess"))[0] == "UNAUTHENTICATED"


def test_a_wrong_version_is_told_what_to_do():
    code, details = refusal(lambda channel: hello(channel, "secret", version=7))
    assert code == "FAILED_PRECONDITION"
    assert "set Hello.protocol_version to 1" in details


def test_hello_comes_first():
    async def rude(channel):
        stream = RefereeServiceStub(channel).Play()
        await say(stream, ready={"match_id": "m"})
        return stream

    assert refusal(rude) == ("INVALID_ARGUMENT", "the first event of a stream must be Hello")


def test_a_silent_stream_times_out(monkeypatch):
    async def silent(channel):
        monkeypatch.setattr(server, "HELLO_SECONDS", 0.05)
        return RefereeServiceStub(channel).Play()

    assert refusal(silent)[0] == "DEADLINE_EXCEEDED"


def test_a_newer_stream_takes_over_from_a_remote_bot_s_old_one():
    async def older(channel):
        stream = await hello(channel, "secret")
        await stream.read()
        await (await hello(channel, "secret")).read()
        return stream

    assert refusal(older)[0] == "ABORTED"


def test_health_and_reflection():
    async def test(channel):
        health = await health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        ask = reflection_pb2.ServerReflectionRequest(list_services="")
        reflection = reflection_pb2_grpc.ServerReflectionStub(channel)
        listed = await reflection.ServerReflectionInfo([ask]).read()
        return health.status, [service.name for service in listed.list_services_response.service]

    status, services = served(test)
    assert status == health_pb2.HealthCheckResponse.SERVING
    assert "pyramidarena.v1.RefereeService" in services
