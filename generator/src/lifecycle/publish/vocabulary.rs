//! The words that the public registry knows, as of August 2026.

use crate::project::config::canonical_name;

const CATEGORIES: &str = "\
    accessibility aerospace aerospace::drones aerospace::protocols aerospace::simulation \
    aerospace::space-protocols aerospace::unmanned-aerial-vehicles algorithms api-bindings \
    artificial-intelligence asynchronous authentication automotive caching \
    command-line-interface command-line-utilities compilers compression computer-vision \
    concurrency config cryptography cryptography::cryptocurrencies data-structures database \
    database-implementations date-and-time development-tools development-tools::build-utils \
    development-tools::cargo-plugins development-tools::debugging development-tools::ffi \
    development-tools::procedural-macro-helpers development-tools::profiling \
    development-tools::testing email embedded emulators encoding external-ffi-bindings \
    filesystem finance game-development game-engines games graphics gui hardware-support \
    internationalization localization mathematics memory-management multimedia multimedia::audio \
    multimedia::encoding multimedia::images multimedia::video network-programming no-std \
    no-std::no-alloc os os::android-apis os::freebsd-apis os::linux-apis os::macos-apis \
    os::unix-apis os::windows-apis parser-implementations parsing rendering \
    rendering::data-formats rendering::engine rendering::graphics-api rust-patterns science \
    science::bioinformatics science::bioinformatics::genomics \
    science::bioinformatics::proteomics science::bioinformatics::sequence-analysis \
    science::computational-biology science::computational-biology::structural-modeling \
    science::computational-biology::systems-biology science::computational-chemistry \
    science::computational-chemistry::cheminformatics \
    science::computational-chemistry::electronic-structure \
    science::computational-chemistry::molecular-simulation science::geo science::materials \
    science::neuroscience science::quantum-computing science::robotics security simulation \
    template-engine text-editors text-processing value-formatting virtualization visualization \
    wasm web-programming web-programming::http-client web-programming::http-server \
    web-programming::websocket";

const RESERVED_NAMES: &str = "\
    alloc arena ast aux builtins collections compiler_builtins compiler_rt compiletest con core \
    coretest debug driver flate fmt_macros grammar graphviz macro macros nul prn proc_macro rbml \
    rust_installer rustbook rustc rustc_back rustc_borrowck rustc_driver rustc_llvm \
    rustc_resolve rustc_trans rustc_typeck rustdoc rustllvm rustuv serialize std syntax test \
    unicode";

pub(super) fn categories() -> impl Iterator<Item = &'static str> {
    CATEGORIES.split(' ')
}

pub(super) fn is_reserved(name: &str) -> bool {
    let name = canonical_name(name);
    let is_windows_port = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    is_windows_port || RESERVED_NAMES.split(' ').any(|one| one == name)
}
