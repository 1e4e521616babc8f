//! `tengen serve`: the board in a browser.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};

use super::book::open_book;
use super::input::print_line;
use super::source::name;
use crate::app::stderr::tell;
use crate::app::web::{Config, Origin, serve};

const DEFAULT_PORT: u16 = 8155;

#[derive(Args)]
pub struct Serve {
    /// 0 picks a free one [default: 8155]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on, with or without a port. 0.0.0.0 lets other machines in
    #[arg(long, value_name = "IP[:PORT]", default_value = "127.0.0.1", value_parser = listen)]
    listen: (IpAddr, Option<u16>),
    /// A name by which the server may be reached, besides localhost and addresses. May be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// A site whose pages may call /api/best, such as https://club.example, or * for any. May be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,
    /// Where tables and studies are stored [default: tengen/tables in your folder of application data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Show this book beside the analysis board
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The engine's time for a move or a hint at a table
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    time_ms: u32,
    /// The threads of each analysis and each request to /api/best
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The longest analysis, and the most that a request to /api/best may ask for
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    max_time_ms: u32,
    /// The most analyses and requests to /api/best at once
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=256))]
    max_searches: u16,
    /// The most tables in use
    #[arg(long, value_name = "N", default_value_t = 500)]
    max_tables: u16,
    /// The most players and watchers at once
    #[arg(long, value_name = "N", default_value_t = 800)]
    max_connections: u16,
}

fn listen(text: &str) -> Result<(IpAddr, Option<u16>), &'static str> {
    let text = text.replace("localhost", "127.0.0.1");
    let with_port = text.parse().map(|address: SocketAddr| (address.ip(), Some(address.port())));
    let alone = |_| text.trim_matches(['[', ']']).parse().map(|ip| (ip, None));
    with_port.or_else(alone).map_err(|_| "expected an address such as 0.0.0.0, 127.0.0.1:8000 or [::1]:8000")
}

impl Serve {
    pub fn run(self) -> Result<ExitCode> {
        let (ip, port) = self.listen;
        if let Some((one, other)) = port.zip(self.port).filter(|(one, other)| one != other) {
            bail!("--listen names port {one}, and --port names {other}");
        }
        let default = || Some(dirs::data_local_dir()?.join("tengen").join("tables"));
        let folder =
            self.data.or_else(default).context("there is no home folder: --data names one for the tables")?;
        self.book.as_deref().map(open_book).transpose()?;
        let config = Config {
            address: SocketAddr::new(ip, port.or(self.port).unwrap_or(DEFAULT_PORT)),
            hosts: self.allow_host,
            origins: self.allow_origin,
            folder: folder.clone(),
            book: self.book,
            max_tables: self.max_tables.into(),
            max_connections: self.max_connections.into(),
            max_searches: self.max_searches.into(),
            max_time: Duration::from_millis(self.max_time_ms.into()),
            move_time: Duration::from_millis(self.time_ms.into()),
            threads: self.threads.into(),
        };
        serve(config, |address| {
            tell!("Tables and studies are kept in {}. Ctrl-C stops the server.", name(&folder));
            print_line(&format!("Tengen is at http://{address}/"))
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
