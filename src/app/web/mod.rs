//! The server behind `tengen serve`. The pages in `assets/` only draw: the [`backend`](crate::backend) judges
//! every rule, and this folder gives it a network, a disk and threads.
//!
//! A `table_task` owns each of the `tables` that is in use, and writes it to the `store`. Each `socket` passes it
//! one guest's commands, and sends back a view. Searches run on the threads of `engines`, so they hold nothing up.
//!
//! Write `|| async {}` and not `async || {}`. In a release build the compiler checks every async closure
//! before it works out the sizes of the network's layers, which the server's engines hold: a cycle (E0391).

mod assets;
mod best;
mod clock;
mod engines;
mod guard;
mod lobby;
mod refusal;
mod shelf;
mod small_games;
mod socket;
mod store;
mod study;
mod table_task;
mod tables;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use engines::Pool;
pub use guard::Origin;
use refusal::Refusal;
use store::Store;
use tables::Tables;
use tokio::net::TcpListener;
use tokio::runtime::Builder;
use tokio::sync::Semaphore;

use crate::platform::threads::STACK_BYTES;

/// How many tables' engines may think at once. Others wait their turn, off the clock.
const TABLE_ENGINES: usize = 16;
const STUDY_HASH_BYTES: usize = 64 << 20;

/// What the user has set.
pub struct Config {
    pub address: SocketAddr,
    /// The names that the server goes by, besides `localhost` and its addresses.
    pub hosts: Vec<String>,
    /// The sites whose pages may call `/api`.
    pub origins: Vec<Origin>,
    pub folder: PathBuf,
    /// The book that the explorer shows.
    pub book: Option<PathBuf>,
    pub max_tables: usize,
    pub max_connections: usize,
    pub max_searches: usize,
    /// The longest search.
    pub max_time: Duration,
    /// The engine's time for a move or a hint at a table.
    pub move_time: Duration,
    /// Those of one search, away from the tables.
    pub threads: usize,
}

/// What all requests share.
struct Server {
    config: Config,
    store: Store,
    tables: Tables,
    shelf: shelf::Shelf,
    connections: Semaphore,
    /// Two pools, so that no amount of analysis keeps a table waiting.
    table_engines: Pool,
    analysis_engines: Pool,
}

/// Serves until the process ends. `ready` hears the address once the stored tables are back.
pub fn serve(config: Config, ready: impl FnOnce(SocketAddr) -> Result<()>) -> Result<()> {
    let runtime = Builder::new_multi_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
    runtime.block_on(async {
        let listener = TcpListener::bind(config.address).await;
        let listener = listener.with_context(|| format!("cannot listen on {}", config.address))?;
        let server = Arc::new(Server {
            store: Store::open(&config.folder)?,
            tables: Tables::default(),
            shelf: shelf::Shelf::new(&config),
            connections: Semaphore::new(config.max_connections),
            table_engines: Pool::new(TABLE_ENGINES, 1, None),
            analysis_engines: Pool::new(config.max_searches, config.threads, Some(STUDY_HASH_BYTES)),
            config,
        });
        server.restore()?;
        tokio::spawn(Arc::clone(&server).sweep());
        ready(listener.local_addr()?)?;
        // A move is one small packet, which should not wait for company.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        Ok(axum::serve(listener, routes(server)).await?)
    })
}

/// Only `/api` is for scripts. `/app` serves our own pages, and changes with them.
fn routes(server: Arc<Server>) -> Router {
    let best = match server.config.origins.as_slice() {
        [] => post(best::best),
        // The layer answers a browser's preflight, but only on a method that has a route.
        _ => post(best::best).options(|| async {}).layer(guard::cors()),
    };
    assets::routes()
        .route("/api/best", best)
        .route("/app/lobby", post(lobby::list))
        .route("/app/tables", post(lobby::open))
        .route("/app/tables/{id}", get(socket::connect))
        .route("/app/tables/{id}/{game}", post(lobby::game))
        .route("/app/tables/{id}/{game}/{file}", post(lobby::save))
        .merge(study::routes())
        .route("/app/flip", post(small_games::flip))
        .route("/app/tictactoe", post(small_games::tictactoe))
        .fallback(assets::not_found)
        .method_not_allowed_fallback(|| async { Refusal::wrong_method() })
        .layer(middleware::from_fn_with_state(Arc::clone(&server), guard::check))
        .with_state(server)
}
