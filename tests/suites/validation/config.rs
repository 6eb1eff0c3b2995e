//! `crdsmith validate` with no `--schema`.

use crdsmith_tests::Folder;
use crdsmith_tests::crds::sample_crd;
use serde_json::json;

use crate::library::sample;

fn crd(maximum: u8) -> String {
    sample_crd(json!({"type": "integer", "maximum": maximum})).to_string()
}

#[test]
fn a_source_serves_at_its_pin_and_nothing_is_written() {
    let upstream = Folder::new().with("crd.json", crd(1));
    upstream.git("init --initial-branch main");
    upstream.git("add .");
    upstream.git("commit --message first");
    let url = format!("file://{}", upstream.path("").display());
    let config = format!("[crates.a]\nsources = [{{ git = '{url}', ref = 'main' }}]");
    let folder = Folder::new()
        .with("crdsmith.toml", config)
        .with("a.json", sample(json!(2)).to_string());
    folder.crdsmith("generate").exits(0);
    upstream.write("crd.json", crd(9));
    upstream.git("commit --all --message second");

    let before = folder.tree();
    folder
        .crdsmith("validate a.json")
        .exits(1)
        .says("must be at most 1");
    assert_eq!(folder.tree(), before);
}

#[test]
fn one_crate_can_be_chosen_where_two_disagree() {
    let config =
        "[crates.a]\nsources = [{ path = 'a.json' }]\n[crates.b]\nsources = [{ path = 'b.json' }]";
    let folder = Folder::new()
        .with("schemas/other.toml", config)
        .with("schemas/a.json", crd(1))
        .with("schemas/b.json", crd(9))
        .with("two.json", sample(json!(2)).to_string());
    let run = |flags: &str| folder.crdsmith(&format!("validate {flags} two.json"));
    run("--config schemas/other.toml")
        .exits(2)
        .says("a.json")
        .says("b.json");
    run("--config schemas/other.toml --crate a").exits(1);
    run("--config schemas/other.toml --crate b").exits(0);
    run("--config schemas/other.toml --crate c").exits(2);
    run("").exits(2).says("there is no `--schema`");
}
