//! The only code that uses the network.

use std::io::{self, Read};
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

const HUB: &str = "https://huggingface.co";
/// How long the server may stay silent. A mirror may have to fetch a file before it answers.
const PATIENCE: Duration = Duration::from_secs(120);

/// The address of a file on Hugging Face, or on the mirror that `HF_ENDPOINT` names.
pub fn url(repository: &str, revision: &str, name: &str) -> String {
    let mirror = std::env::var("HF_ENDPOINT").ok().filter(|endpoint| !endpoint.is_empty());
    let endpoint = mirror.as_deref().unwrap_or(HUB).trim_end_matches('/');
    format!("{endpoint}/{repository}/resolve/{revision}/{name}")
}

/// An address that is fit for a message: a mirror's may hold a password.
pub fn without_credentials(url: &str) -> String {
    match (url.split_once("://"), url.rsplit_once('@')) {
        (Some((scheme, _)), Some((_, rest))) => format!("{scheme}://{rest}"),
        _ => url.to_owned(),
    }
}

/// The body at an address, with the system's certificates and the proxy of the environment.
pub fn open(url: &str) -> io::Result<impl Read + use<>> {
    #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and these files are public and pinned")]
    let provider = rustls::crypto::ring::default_provider().into();
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).unversioned_rustls_crypto_provider(provider);
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("spelt/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE));
    let response = config.build().new_agent().get(url).call().map_err(ureq::Error::into_io)?;
    Ok(response.into_body().into_reader())
}
