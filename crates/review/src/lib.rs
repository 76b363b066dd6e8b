//! The review page: a local server over [`termhood::project`], with the page built in.

mod api;
mod guard;
mod handler;
mod page;
mod session;
mod upload;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::serve::ListenerExt;
use termhood::Observer;
use termhood::project::Project;

use session::Session;

/// A port on the loopback address, ready to serve a project.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

/// A server with its project open.
pub struct Ready {
    server: Server,
    session: Arc<Session>,
}

impl Server {
    /// Takes a port, or with 0 any that is free.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    /// Ranks the project's candidates. `observer` hears of faults in the background.
    pub fn open(self, project: Project, observer: Arc<dyn Observer>) -> termhood::Result<Ready> {
        Ok(Ready { server: self, session: Session::start(project, observer)? })
    }
}

impl Ready {
    /// The page's address.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.server.port)
    }

    /// Serves until the process ends. Ending it at any moment loses nothing that the page has confirmed.
    pub fn serve(self) -> io::Result<()> {
        let guard = axum::middleware::from_fn(guard::guard);
        let routes = page::routes().merge(api::routes()).with_state(self.session).layer(guard);
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.max_blocking_threads(handler::WORKERS).enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.server.listener)?;
            axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), routes).await
        })
    }
}
