use super::*;
use crate::project::extras::Extras;

/// `text` is that of `src/a.rs`. After it, `@@ FILE` starts another file.
fn items(text: &str) -> PublicItems {
    let mut extras = Extras::default();
    for file in format!("src/a.rs {text}").split("@@ ") {
        let (path, text) = file.split_once(' ').unwrap();
        extras.texts.insert(path.to_owned(), text.to_owned());
    }
    PublicApi::of(&extras, [].into_iter()).unwrap().items
}

/// In each case, `«old|new»` marks what differs between the two sides.
#[track_caller]
fn assert_bump(expected: Bump, cases: &[&str]) {
    for case in cases {
        let (before, rest) = case.split_once('«').unwrap();
        let (middle, after) = rest.split_once('»').unwrap();
        let (old, new) = middle.split_once('|').unwrap();
        let [old, new] = [old, new].map(|part| items(&[before, part, after].concat()));
        let bump = match (missing(&old, &new), missing(&new, &old)) {
            (Some(_), _) => Bump::Major,
            (None, Some(_)) => Bump::Minor,
            (None, None) => Bump::Patch,
        };
        assert_eq!(bump, expected, "{case}");
    }
}

#[test]
fn what_no_user_can_name_may_change_freely() {
    assert_bump(
        Bump::Patch,
        &[
            "pub fn f() -> u8 { «1|2» }",
            "«|/** New. */ #[inline]» pub fn f() {}",
            "pub fn f(«a: u8|mut b: u8,») {}",
            "pub const A: u8 = «1|2»;",
            "pub fn f() {} «fn g() {}|pub(crate) fn h() {} use std::fmt;»",
            "pub struct A { «a: u8|/** New. */ a: u8,» }",
            "«#[derive(Default)] pub struct A;|pub struct A; impl Default for A { fn default() -> A { A } }»",
            "struct A; impl A { pub fn «f|g»() {} }",
            "impl Spec { pub fn f(«self|mut self») {} }",
            "pub trait T { fn f() -> u8 { «1|2» } }",
            "use b::{«A|A, B»}; pub fn f(a: A) {}",
            "#[cfg(test)] mod tests { use super::*; pub fn «f|g»() {} }",
            "@@ tests/a.rs pub fn «f|g»() {}",
            "@@ src/bin/a.rs pub fn «f|g»() {}",
        ],
    );
}

#[test]
fn a_new_item_only_adds() {
    assert_bump(
        Bump::Minor,
        &[
            "pub fn f() {} «|pub fn g() {}»",
            "impl Spec { pub fn f() {} «|pub fn g() {}» }",
            "impl v1::Spec { pub fn f() {} } «|impl v2::Spec { pub fn f() {} }»",
            "#[derive(Debug«|, Clone»)] pub struct A;",
            "pub use b::{«A|A, B»};",
            "«|pub» mod b { pub fn f() {} }",
            "pub fn f() {} «|@@ src/b/c.rs pub fn g() {}»",
        ],
    );
}

#[test]
fn an_item_that_goes_or_changes_breaks() {
    assert_bump(
        Bump::Major,
        &[
            "pub fn «f|g»() {}",
            "pub«|(crate)» fn f() {}",
            "pub fn f(a: «u8|u16») {}",
            "pub fn f<T«|: Send»>(a: T) {}",
            "pub «|async» fn f() {}",
            "pub static A: «u8|u16» = 1;",
            "impl Spec { pub fn f(«&|&mut» self) {} }",
            "impl<T«|: Send»> A<T> { pub fn f() {} }",
            "pub struct A { pub a: u8«|, b: u8» }",
            "pub enum A { B«|, C» }",
            "pub type A = «(u8,)|(u8)»;",
            "#[derive(Debug«, Clone|»)] pub struct A;",
            "pub trait T { fn f()« {}|;» }",
            "«impl From<u8> for Spec {}|»",
            "impl Iterator for A { type Item = «u8|u16»; }",
            "pub use b::{«A, B|A»};",
            "«pub|» use b::*;",
            "#[macro_export] macro_rules! m { («a|b») => {} }",
            "pub fn f() {} @@ src/«b|c».rs pub fn g() {}",
        ],
    );
}

#[test]
fn a_change_to_what_a_signature_rests_on_breaks() {
    assert_bump(
        Bump::Major,
        &[
            "use «v1|v2»::Spec; pub fn f(a: Spec) {}",
            "use «v1|v2»::*; pub fn f(a: Spec) {}",
            "use «v1|v2»::api::{self}; pub fn f(a: api::Spec) {}",
            "«|use std::fmt::Result;» pub fn f() -> Result {}",
            "type A = «u8|u16»; type B = A; pub fn f(b: B) {}",
            "pub fn f(a: crate::b::A) {} @@ src/b.rs pub(crate) type A = «u8|u16»;",
            "pub const N: usize = «1|2»; pub fn f(a: [u8; N]) {}",
            "struct B(«u8|Rc<u8>»); pub struct A(B);",
            "«|#![cfg(feature = \"x\")]» impl Spec { pub fn f() {} }",
            "«|#[cfg(feature = \"x\")]» mod b; @@ src/a/b.rs impl Spec { pub fn f() {} }",
            "«mod b;|» @@ src/a/b.rs impl Spec { pub fn f() {} }",
            "«pub|» mod b; @@ src/a/b.rs pub fn f() {}",
            "mod b { pub fn f(«|a: u8») {} } pub use b::f;",
            "#[derive(Eq«|, Ord»)] pub struct A; impl A { pub fn max(&self) {} }",
        ],
    );
}

#[test]
fn a_change_that_cannot_be_seen_into_breaks() {
    assert_bump(
        Bump::Major,
        &[
            "macro_rules! m { () => { pub fn «f|g»() {} } } m!();",
            "impl Spec { getters!(«a|b»); }",
            "include!(\"../more.rs\"); @@ more.rs pub fn «f|g»() {}",
            "#[path = \"../more.rs\"] pub mod b; @@ more.rs pub fn «f|g»() {}",
            "const _: () = { «impl T for Spec {}|» };",
            "[«1|2»]",
            "@@ build.rs fn main() { «a|b»() }",
        ],
    );
}
