//! What every command has in common.

use crate::run::corbel;

#[test]
fn version_is_the_package_version() {
    assert_eq!(corbel(["--version"]).stdout, format!("corbel {}\n", env!("CARGO_PKG_VERSION")));
}
