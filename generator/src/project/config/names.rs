//! Which names a generated crate can have.

use crate::codegen::model::is_keyword;
use crate::diagnostic::Diagnostic;
use crate::project::sources::Digest;

const MAX_LENGTH: usize = 64;

/// A name that is too long is cut, and ends in this many digits of a hash.
const HASH_LENGTH: usize = 8;

/// The runtime's key among a crate's dependencies, and the default name of its package.
pub(crate) const RUNTIME: &str = "crdsmith-runtime";

const VALIDATOR_SUFFIX: &str = "-validate";

/// Cargo or rustc has a use for these, or a generated crate depends on them.
const RESERVED: &str = "alloc build core crate crdsmith_runtime deps examples incremental k8s_openapi \
    kube proc_macro self std super target test";

/// The name is also that of a folder, so it must not hold a dot or a slash.
pub(crate) fn check(name: &str) -> Result<(), Diagnostic> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    if name.len() > MAX_LENGTH
        || !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.bytes().all(is_allowed)
    {
        return Err(
            Diagnostic::error(format!("`{name}` cannot be a crate's name")).with_hint(
                "use up to 64 letters, digits, hyphens and underscores, and begin with a letter",
            ),
        );
    }
    let canonical = canonical(name);
    if is_keyword(&canonical) || RESERVED.split_whitespace().any(|taken| taken == canonical) {
        return Err(
            Diagnostic::error(format!("the crate name `{name}` is reserved"))
                .with_hint(format!("call it `{name}-crds`")),
        );
    }
    Ok(())
}

pub(super) fn check_runtime(name: &str) -> Result<(), Diagnostic> {
    if name == RUNTIME {
        return Ok(());
    }
    check(name).and_then(|()| check(&of_validator(name)))
}

/// A name for the runtime of a new config, after its first crate.
pub(crate) fn of_runtime(package: &str) -> String {
    const SUFFIX: &str = "-runtime";
    let room = MAX_LENGTH - SUFFIX.len() - VALIDATOR_SUFFIX.len();
    format!("{package:.room$}{SUFFIX}")
}

pub(crate) fn of_validator(runtime: &str) -> String {
    let stem = if runtime == RUNTIME {
        "crdsmith"
    } else {
        runtime
    };
    format!("{stem}{VALIDATOR_SUFFIX}")
}

/// The name of a split entry's crate for one group.
pub(crate) fn of_part(entry: &str, group: &str) -> String {
    let words = if group.is_empty() { "core" } else { group };
    let words = words.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let name = format!("{entry}-{}", words.to_lowercase());
    if name.len() <= MAX_LENGTH {
        return name;
    }
    let hash = Digest::of(group.as_bytes());
    format!(
        "{}-{}",
        &name[..MAX_LENGTH - HASH_LENGTH - 1],
        &hash.as_str()[..HASH_LENGTH]
    )
}

pub(super) fn check_room_for_parts(entry: &str) -> Result<(), Diagnostic> {
    const MAX_ENTRY_LENGTH: usize = MAX_LENGTH / 2;
    if entry.len() <= MAX_ENTRY_LENGTH {
        return Ok(());
    }
    Err(
        Diagnostic::error(format!("`{entry}` leaves no room for the names of groups")).with_hint(
            format!("an entry with `split` has a name of up to {MAX_ENTRY_LENGTH} characters"),
        ),
    )
}

/// Registries, and some file systems, treat names with the same canonical form as the same.
pub(crate) fn canonical(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}
