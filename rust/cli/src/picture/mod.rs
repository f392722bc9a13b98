//! Pictures of a result. A command fills an [`Exhibit`], and the options decide what is drawn from it.

mod animation;
mod canvas;
mod exhibit;
mod footage;
mod isometric;
mod look;
mod map;
mod page;
mod recorder;
mod still;
mod swatch;

use std::path::{Path, PathBuf};

pub use self::exhibit::{Exhibit, Mark};
pub use self::footage::Footage;
use self::isometric::Corner;
pub use self::look::Look;
pub use self::map::Map;
pub use self::recorder::Recorder;
pub use self::swatch::{SCALE, Swatch};
use crate::context::UsageError;
use crate::files::{check_target, save};
use crate::{args, output};

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureArgs {
    /// Draw an isometric view, or before and after if anything falls
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write a self-contained page with a 3D view: orbit, slice, point at a block, play the collapse
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Draw the collapse as an animated PNG
    #[arg(long, value_name = "FILE")]
    animation: Option<PathBuf>,
    /// The corner to look from
    #[arg(long, value_name = "CORNER", value_enum, ignore_case = true, default_value_t = Corner::Se)]
    view: Corner,
    /// Leave out of the pictures everything above this height
    #[arg(long, value_name = "Y", value_parser = args::coordinate, allow_hyphen_values = true)]
    slice: Option<i32>,
}

impl PictureArgs {
    /// If not, a command can spare itself the exhibit.
    pub fn are_wanted(&self) -> bool {
        self.paths().next().is_some()
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.png, &self.html, &self.animation].into_iter().filter_map(Option::as_deref)
    }

    pub fn check_paths(&self, input: &Path) -> Result<(), UsageError> {
        self.paths().try_for_each(|path| check_target(path, input))
    }

    pub fn write(&self, exhibit: &Exhibit) -> anyhow::Result<()> {
        let _spinner = output::progress("Drawing", None);
        let view = isometric::View { corner: self.view, top: self.slice.unwrap_or(i32::MAX) };
        if let Some(path) = &self.png {
            save(path, still::draw(exhibit, view).to_png()?)?;
        }
        if let Some(path) = &self.html {
            save(path, page::write(exhibit, view)?)?;
        }
        if let Some(path) = &self.animation {
            save(path, animation::draw(exhibit, view)?)?;
        }
        Ok(())
    }
}
