//! Every block has a believable material, and the admin has the last word.

mod building;
mod manual;
mod overrides;
mod rules;

use std::sync::LazyLock;

use corbel_engine::config::Config;
use corbel_engine::materials::Materials;

static USUAL: LazyLock<Materials> = LazyLock::new(|| Materials::new(crate::support::TABLE.clone(), &Config::default()));
