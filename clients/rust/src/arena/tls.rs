//! Which referee to trust, as ARENA_TLS says.

use std::error::Error;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, RootCertStore, SignatureScheme};
use tonic::transport::{ClientTlsConfig, Endpoint};

/// `trusted` is `system`, or the name of a PEM file.
pub fn secure(endpoint: Endpoint, trusted: &str) -> Result<Endpoint, Box<dyn Error>> {
    if trusted == "system" {
        return Ok(endpoint.tls_config(ClientTlsConfig::new().with_native_roots())?);
    }
    let certificates: Vec<_> = CertificateDer::pem_file_iter(trusted)?.collect::<Result<_, _>>()?;
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates.iter().cloned());
    #[allow(deprecated, reason = "its successor takes far longer to compile")]
    let provider = rustls::crypto::ring::default_provider().into();
    let standard = WebPkiServerVerifier::builder_with_provider(roots.into(), provider).build()?;
    let verifier = Arc::new(Trusted {
        certificates,
        standard,
    });
    Ok(endpoint.tls_config_with_verifier(ClientTlsConfig::new(), verifier)?)
}

/// The standard checks, except that the referee may present a trusted certificate itself.
/// `openssl req -x509` marks its certificates as authorities, which rustls refuses from a server.
#[derive(Debug)]
struct Trusted {
    certificates: Vec<CertificateDer<'static>>,
    standard: Arc<WebPkiServerVerifier>,
}

impl ServerCertVerifier for Trusted {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if self.certificates.iter().any(|known| known == presented) {
            verify_server_name(&presented.try_into()?, name)?;
            return Ok(ServerCertVerified::assertion());
        }
        self.standard
            .verify_server_cert(presented, chain, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.standard
            .verify_tls12_signature(message, certificate, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.standard
            .verify_tls13_signature(message, certificate, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.standard.supported_verify_schemes()
    }
}
