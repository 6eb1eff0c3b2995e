//! Unions and defaults, from `junction.yaml` and the Issuer's config.

use cert_manager_crds::cert_manager_io::v1::Issuer;
use crdsmith_runtime::{IntOrString, Nullable, patch};
use crdsmith_tests::cluster::Cluster;
use kube::Api;
use kube::api::{Patch, PatchParams};
use serde_json::{Value, json};

use crate::generated::junction::example_com::v1::junction::*;
use crate::generated::junction_with_settings::example_com::v1::junction as with_settings;
use crate::{read, solvers, written};

fn junction(spec: Value) -> Junction {
    read(json!({"metadata": {"name": "a"}, "spec": spec}))
}

#[test]
fn the_example_walks_an_issuers_solvers() {
    let mut issuer = solvers::sample().unwrap();
    let lines = [
        "HTTP, through an Ingress of the class nginx",
        "DNS, by updates to ns.example.com",
    ];
    assert_eq!(solvers::solvers(&issuer).unwrap(), lines);

    issuer.spec.acme_mut().solvers_push();
    let error = solvers::solvers(&issuer).unwrap_err().to_string();
    assert_eq!(
        error,
        "none of `dns01`, `http01` is set in IssuerAcmeSolvers"
    );

    issuer.spec.self_signed_mut();
    assert_eq!(written(&issuer.spec), json!({"selfSigned": {}}));
    let error = Issuer::builder()
        .spec_with(|spec| spec)
        .build()
        .unwrap_err();
    assert_eq!(error.paths(), ["spec.acme|ca|selfSigned|vault|venafi"]);
}

#[test]
fn a_choice_is_the_one_member_that_is_set() {
    let store: JunctionStore = read(json!({"disk": "a"}));
    assert_eq!(store.choice(), Ok(JunctionStoreChoice::Disk(&"a".into())));

    let store: JunctionStore = read(json!({"disk": "a", "hosts": []}));
    let error = store.choice().unwrap_err();
    assert_eq!(error.set_members(), ["disk", "hosts"]);
    assert_eq!(
        error.to_string(),
        "several members of a union are set in JunctionStore: `disk`, `hosts`"
    );

    let limit: JunctionLimit = read(json!({"bytes": null, "count": 2, "percent": null}));
    assert_eq!(limit.choice(), Ok(JunctionLimitChoice::Count(&2)));
}

#[test]
fn a_member_takes_the_place_of_its_rivals_and_sets_the_tag() {
    let mut filter: JunctionFilters = read(json!({"type": "Mirror", "mirror": {"host": "a"}}));
    filter.mirror_mut().host.push('b');
    assert_eq!(
        written(&filter),
        json!({"type": "Mirror", "mirror": {"host": "ab"}})
    );
    filter.redirect_mut();
    assert_eq!(
        written(&filter),
        json!({"type": "Redirect", "redirect": {}})
    );
    let filter = filter
        .to_builder()
        .insert_headers("a", "b")
        .build()
        .unwrap();
    assert_eq!(
        written(&filter),
        json!({"type": "Headers", "headers": {"a": "b"}})
    );

    let mut store: JunctionStore = read(json!({"disk": "a"}));
    store.hosts_push().push('b');
    assert_eq!(written(&store), json!({"hosts": ["b"]}));
}

#[test]
fn unions_that_overlap_unset_only_what_a_member_excludes() {
    let mut login: JunctionLogin = read(json!({"choice": "First", "prompt": true}));
    login.key_mut();
    assert_eq!(login.choice(), Ok(&JunctionLoginChoice::First));
    assert!(matches!(login.choice_(), Ok(JunctionLoginChoice_::Key(_))));
    assert_eq!(
        login.password_or_prompt_choice(),
        Ok(JunctionLoginPasswordOrPromptChoice::Prompt(&true))
    );
    login.password_mut();
    assert_eq!(written(&login), json!({"choice": "First", "password": ""}));
}

#[test]
fn building_names_the_members_of_a_union_that_needs_one() {
    let spec = JunctionSpec::builder()
        .store_with(|store| store)
        .session_with(|session| session);
    let error = spec.clone().build().unwrap_err();
    assert_eq!(
        error.to_string(),
        "JunctionSpec needs one of `store.disk`, `store.hosts`"
    );
    assert!(
        spec.store_with(|store| store.add_hosts("a"))
            .build()
            .is_ok()
    );

    let unfinished = JunctionFilters::builder().mirror_with(|mirror| mirror);
    assert_eq!(
        unfinished.clone().build().unwrap_err().paths(),
        ["mirror.host"]
    );
    assert!(
        unfinished
            .redirect_with(|redirect| redirect)
            .build()
            .is_ok()
    );

    let login = JunctionLogin::builder().password("a");
    for emptied in [login.clone().prompt(true), login.password_null()] {
        assert_eq!(emptied.build().unwrap_err().paths(), ["key|password"]);
    }
    assert!(
        JunctionLogin::builder()
            .key("a")
            .password_null()
            .build()
            .is_ok()
    );
}

#[test]
fn a_twin_switches_members_but_may_have_none() {
    let builder = apply::JunctionFilters::builder();
    assert_eq!(written(&builder.clone().build().unwrap()), json!({}));
    let mut filter = builder.mirror_with(|mirror| mirror).build().unwrap();
    assert!(matches!(
        filter.choice(),
        Ok(apply::JunctionFiltersChoice::Mirror(_))
    ));
    filter.redirect_mut();
    assert_eq!(
        written(&filter),
        json!({"type": "Redirect", "redirect": {}})
    );
}

#[test]
fn a_newer_member_stays_until_the_program_chooses_another() {
    let fallback = json!({"type": "CORS", "cors": {}, "weight": 1});
    let spec = json!({"store": {"bucket": "a"}, "fallback": fallback, "session": {"seconds": 5}});
    let stored = junction(spec.clone());
    assert_eq!(written(&stored)["spec"], spec);
    let error = stored.spec.store().unwrap().choice().unwrap_err();
    assert!(error.set_members().is_empty());

    let mut edited = stored.clone();
    edited.spec.store_mut().disk_mut().push('b');
    edited.spec.fallback_mut().redirect_mut();
    edited.spec.session_mut().header_mut().push('c');
    let expected = json!({
        "store": {"disk": "b"},
        "fallback": {"type": "Redirect", "redirect": {}, "weight": 1},
        "session": {"by": "Header", "header": "c", "seconds": 5},
    });
    assert_eq!(written(&edited)["spec"], expected);
    let change = patch::merge(&stored, &edited).unwrap();
    assert_eq!(
        change["spec"]["store"],
        json!({"bucket": null, "disk": "b"})
    );
}

#[test]
fn an_unknown_field_beside_a_known_member_is_no_member() {
    let mut stored = junction(json!({"login": {"key": "a", "realm": "b"}}));
    stored.spec.login_mut().password_mut();
    assert_eq!(
        written(&stored)["spec"]["login"],
        json!({"password": "", "realm": "b"})
    );
}

#[test]
fn writing_fails_where_several_unknown_fields_could_be_the_member() {
    let mut stored = junction(json!({"login": {"token": "a", "realm": "b"}}));
    stored.spec.login_mut().key_mut();
    let error = serde_json::to_value(&stored).unwrap_err().to_string();
    let start =
        "spec.login: cannot tell which of the unknown fields `realm`, `token` is the member";
    assert!(error.starts_with(start), "{error}");
    stored.remembered.forget("spec.login.token");
    assert_eq!(
        written(&stored)["spec"]["login"],
        json!({"key": "", "realm": "b"})
    );
}

#[test]
fn a_getter_gives_the_value_or_else_the_schemas_default() {
    let unset = JunctionDefaults::default();
    assert!(!unset.enabled_or_default());
    assert_eq!(
        (unset.offset_or_default(), unset.ratio_or_default()),
        (-1, 1.0)
    );
    assert_eq!(unset.kind_or_default(), "Serv\"ice");
    assert_eq!(unset.mode_or_default(), &JunctionDefaultsMode::Safe);
    assert_eq!(*unset.port_or_default(), IntOrString::Int(80));
    assert_eq!(unset.paths_or_default()[0].value.as_deref(), Some("/"));
    assert_eq!(unset.retry_or_default().times, Some(3));
    assert_eq!(unset.zone_or_default(), Some("any"));

    let set: JunctionDefaults = read(json!({"offset": 0, "kind": "", "paths": [], "zone": null}));
    assert_eq!((set.offset_or_default(), set.kind_or_default()), (0, ""));
    assert!(set.paths_or_default().is_empty());
    assert_eq!(set.zone_or_default(), None);
}

#[test]
fn boxed_shared_and_replaced_types_have_the_same_helpers() {
    let mut filter = with_settings::JunctionFallback::default();
    filter.redirect_mut();
    let Ok(with_settings::JunctionFiltersChoice::Redirect(redirect)) = filter.choice() else {
        panic!("{filter:?}");
    };
    assert_eq!(redirect.status_code_or_default(), 302);

    let mut session = with_settings::JunctionSession::default();
    assert_eq!(*session.by_or_default().unwrap(), json!("Cookie"));
    session.header_mut();
    assert_eq!(session.by, Some(json!("Header")));

    let defaults = with_settings::JunctionDefaults::default();
    assert_eq!(defaults.since_or_default().as_str(), "2030-01-02T03:04:05Z");
    assert_eq!(defaults.retry_or_default().times, Some(3));
    assert!(defaults.offset_or_default().is_err());

    let newer = with_settings::JunctionStore::builder().insert_additional_properties("bucket", "a");
    assert!(newer.build().is_ok());
}

#[tokio::test]
async fn the_server_stores_the_member_that_was_chosen_last() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    let mut crd = written(&Junction::crd());
    let spec = &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    spec["properties"]["store"]["properties"]["bucket"] = json!({"type": "string"});
    cluster.install(crd).await;
    let api = Api::<Junction>::default_namespaced(cluster.client());
    let first = junction(json!({
        "filters": [{"type": "Mirror", "mirror": {"host": "a"}}],
        "store": {"bucket": "a"},
        "session": {"cookie": "a"},
        "limit": {"bytes": null},
    }));
    let manager = PatchParams::apply("test");
    let mut stored = api
        .patch("a", &manager, &Patch::Apply(first))
        .await
        .unwrap();
    let limit = stored.spec.limit().unwrap();
    assert_eq!(limit.choice(), Ok(JunctionLimitChoice::Percent(&10)));

    let mut twin = apply::Junction::extract(&stored, "test").unwrap();
    let spec = twin.spec_mut();
    spec.filters_mut()[0].redirect_mut();
    spec.store_mut().disk_mut().push('b');
    spec.session_mut().header_mut().push('c');
    *spec.limit_mut().count_mut() = 2;
    let applied = api
        .patch("a", &manager.dry_run(), &Patch::Apply(twin))
        .await;

    let spec = &mut stored.spec;
    spec.filters_mut()[0].redirect_mut();
    spec.store_mut().disk_mut().push('b');
    spec.session_mut().header_mut().push('c');
    *spec.limit_mut().count_mut() = 2;
    assert_eq!(spec.limit_mut().percent, Nullable::Null);
    let replaced = api.replace("a", &Default::default(), &stored).await;

    let expected = json!({
        "filters": [{"type": "Redirect", "redirect": {"statusCode": 302}}],
        "store": {"disk": "b"},
        "session": {"by": "Header", "header": "c"},
        "limit": {"bytes": null, "count": 2, "percent": null},
    });
    for result in [applied, replaced] {
        assert_eq!(written(&result.unwrap())["spec"], expected);
    }
}
