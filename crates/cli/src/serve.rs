//! `serve`

use riddler_web::Server;

use crate::console::{self, Failure};

/// It is tried first, so that a bookmark keeps working.
const USUAL_PORT: u16 = 8538;

/// Serve the workbench, a page for your browser, on this computer alone
#[derive(clap::Args)]
#[command(after_help = "Examples:
  riddler serve
  riddler serve --port 9000")]
pub struct Args {
    /// The port; 0 takes any free one [default: 8538, or else any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let server = self.port.map_or_else(|| Server::bind(USUAL_PORT).or_else(|_| Server::bind(0)), Server::bind);
        let server = server.map_err(|error| Failure::other(format!("{error}; choose another with --port")))?;
        console::print(&format!("{}\n", server.url()))?;
        console::note("Open that address in your browser. Ctrl-C stops the workbench.");
        let Err(error) = server.run();
        Err(Failure::other(error.to_string()))
    }
}
