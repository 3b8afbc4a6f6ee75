"""A certificate is accepted exactly if gRPC can shake hands with it."""

import datetime
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa

from arena.model.errors import InputError
from tests.config.files import load

KEYS = {
    "RSA": (lambda: rsa.generate_private_key(65537, 2048), True),
    "P-256": (lambda: ec.generate_private_key(ec.SECP256R1()), True),
    "P-384": (lambda: ec.generate_private_key(ec.SECP384R1()), True),
    "P-521": (lambda: ec.generate_private_key(ec.SECP521R1()), False),
    "secp256k1": (lambda: ec.generate_private_key(ec.SECP256K1()), False),
    "Ed25519": (ed25519.Ed25519PrivateKey.generate, False),
    "Ed448": (ed448.Ed448PrivateKey.generate, False),
}


def write_pair(key):
    name, now = x509.Name.from_rfc4514_string("CN=localhost"), datetime.datetime.now(datetime.UTC)
    day, pem = datetime.timedelta(days=1), serialization.Encoding.PEM
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.sign(key, hashes.SHA256() if hasattr(key, "key_size") else None)
    plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    Path("cert.pem").write_bytes(certificate.public_bytes(pem))
    Path("key.pem").write_bytes(key.private_bytes(pem, *plain))
    return Path("key.pem").read_bytes(), Path("cert.pem").read_bytes()


def shakes_hands(key, certificate):
    server = grpc.server(ThreadPoolExecutor(1))
    try:
        port = server.add_secure_port(
            "127.0.0.1:0", grpc.ssl_server_credentials([(key, certificate)])
        )
    except RuntimeError:
        return False
    server.start()
    options = [("grpc.enable_http_proxy", 0), ("grpc.ssl_target_name_override", "localhost")]
    trust = grpc.ssl_channel_credentials(certificate)
    with grpc.secure_channel(f"127.0.0.1:{port}", trust, options) as channel:
        with pytest.raises(grpc.RpcError) as refusal:
            channel.unary_unary("/no/method")(b"", timeout=60)
        server.stop(None).wait()
    return refusal.value.code() == grpc.StatusCode.UNIMPLEMENTED


@pytest.mark.parametrize("kind", KEYS)
def test_a_key_that_fails_every_handshake_is_refused_at_the_start(kind):
    make, works = KEYS[kind]
    assert shakes_hands(*write_pair(make())) == works
    text = '[remote]\ncertificate = "cert.pem"\nkey = "key.pem"'
    if works:
        assert load(text).listening.certificate.name == "cert.pem"
    else:
        with pytest.raises(InputError, match=r"cert\.pem has a kind of key.*use RSA"):
            load(text)
