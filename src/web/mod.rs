//! The page, and the server behind it.
//!
//! The server keeps no state: each request holds the whole position, puzzle or game. It passes
//! [`guard`], is decoded in [`api`], and waits in [`work`] for a thread, on which its domain's
//! module answers it with the JSON of [`crate::report`].

mod api;
mod assets;
mod guard;
mod minesweeper;
mod oozplorer;
mod refusal;
mod sudoku;
mod work;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::http::StatusCode;
use axum::middleware::{from_fn, map_response};
use axum::serve::ListenerExt;
use deduce::Encoding;
use deduce::backend::Backend;

use refusal::Refusal;

/// How requests are answered.
pub(crate) struct Settings {
    /// The name of the backend for a request that names none.
    pub(crate) backend: String,
    /// Makes the backend of a name, if there is one.
    pub(crate) build_backend: fn(&str, Encoding) -> Option<Box<dyn Backend>>,
    pub(crate) encoding: Encoding,
    /// For each request, from its arrival.
    pub(crate) time_limit: Duration,
}

/// A socket on the loopback interface, and on no other.
pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    pub(crate) fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener })
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process is stopped.
    pub(crate) fn run(self, settings: Settings) -> io::Result<()> {
        let routes = assets::routes(&settings.backend)
            .nest("/api", api::routes(settings))
            .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such route"))
            .layer(from_fn(guard::admit_only_local))
            .layer(map_response(guard::confine));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| {
                // If this fails, answers are only a little later.
                let _ = stream.set_nodelay(true);
            });
            axum::serve(listener, routes).await
        })
    }
}
