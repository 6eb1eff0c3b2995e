//! What makes a root struct a Kubernetes resource.

use indoc::formatdoc;

use super::code::{Code, literal};
use super::definition;
use super::external::External;
use super::scope::Scope;
use crate::codegen::model::{Field, Impl, Module, Presence, Resource, Struct, TypeId};
use crate::codegen::render::{cfg, indented};
use crate::options::Helper;
use crate::read::catalog;

struct Root<'a> {
    scope: &'a Scope<'a>,
    name: Code,
    module: &'a Module,
    resource: &'a Resource,
    object: &'a Struct,
}

pub(super) fn emit<'a>(scope: &'a Scope<'a>, id: TypeId, object: &'a Struct) -> Vec<String> {
    let Some((module, resource)) = scope.model.resource_of(id.module) else {
        return Vec::new();
    };
    let root = Root {
        scope,
        name: scope.named(id),
        module,
        resource,
        object,
    };
    let impls = &scope.model[id].members.impls;
    let has_crd = impls.iter().any(|one| matches!(one, Impl::Crd));
    let kube = cfg(&scope.model.gate_of(Helper::Kube));
    let for_kube = |item: String| Some(format!("{kube}{item}"));
    let items = impls.iter().filter_map(|one| match *one {
        Impl::New { spec } => Some(root.inherent(spec.map(|spec| &object.fields[spec]), has_crd)),
        Impl::Resource => Some(root.resource_traits()),
        Impl::CustomResourceExt => for_kube(root.custom_resource()),
        Impl::HasSpec(field) => for_kube(root.has_spec(&object.fields[field])),
        Impl::HasStatus(field) => for_kube(root.has_status(&object.fields[field])),
        Impl::Validation => Some(root.validation()),
        // The first shares the impl of `new`, and the others have emitters of their own.
        Impl::Crd
        | Impl::FromFull(_)
        | Impl::FromBuiltIn(_)
        | Impl::Extract(_)
        | Impl::JsonSchema(_)
        | Impl::Conditions { .. }
        | Impl::ConditionsOfStatus(_) => None,
    });
    items.collect()
}

impl Root<'_> {
    fn definition(&self) -> Code {
        definition::path(self.scope, self.resource.definition)
    }

    fn inherent(&self, spec: Option<&Field>, has_crd: bool) -> String {
        let mut members = vec![self.constructor(spec)];
        members.extend(has_crd.then(|| self.crd()));
        let members = indented(&members.join("\n"), 1);
        format!("impl {} {{\n{members}}}\n", self.name)
    }

    fn constructor(&self, spec: Option<&Field>) -> String {
        let scope = self.scope;
        let (mut parameter, mut fields) = (String::new(), String::new());
        if let Some(spec) = spec {
            parameter = format!(", spec: {}", scope.ty(&spec.ty));
            fields = match spec.presence {
                Presence::Required => "spec,\n".to_owned(),
                presence => format!("spec: {},\n", scope.present(presence, "spec")),
            };
        }
        fields.push_str("..Self::default()\n");
        let fields = indented(&fields, 2);
        let text = scope.generic(External::Into, &scope.get(External::String));
        let meta = scope.get(External::ObjectMeta);
        formatdoc! {"
            /// A new object of this name.
            pub fn new(name: impl {text}{parameter}) -> Self {{
                Self {{
                    metadata: {meta} {{
                        name: Some(name.into()),
                        ..{meta}::default()
                    }},
            {fields}    }}
            }}
        "}
    }

    fn crd(&self) -> String {
        let json = self.definition();
        let [crd, parse] = [External::CustomResourceDefinition, External::parse_embedded]
            .map(|item| self.scope.get(item));
        formatdoc! {"
            /// The CRD, with all its versions, as JSON.
            pub const CRD_JSON: &'static str = {json};

            /// The CRD as its authors wrote it, ready to install.
            #[inline]
            pub fn crd() -> {crd} {{
                {parse}(Self::CRD_JSON)
            }}
        "}
    }

    fn resource_traits(&self) -> String {
        let (module, resource) = (self.module, self.resource);
        let scope = match resource.scope {
            catalog::Scope::Namespaced => "NamespaceResourceScope",
            catalog::Scope::Cluster => "ClusterResourceScope",
        };
        let (name, meta) = (&self.name, self.scope.get(External::ObjectMeta));
        formatdoc! {"
            impl k8s_openapi::Resource for {name} {{
                const API_VERSION: &'static str = {api_version};
                const GROUP: &'static str = {group};
                const KIND: &'static str = {kind};
                const VERSION: &'static str = {version};
                const URL_PATH_SEGMENT: &'static str = {plural};
                type Scope = k8s_openapi::{scope};
            }}

            impl k8s_openapi::ListableResource for {name} {{
                const LIST_KIND: &'static str = {list_kind};
            }}

            impl k8s_openapi::Metadata for {name} {{
                type Ty = {meta};

                fn metadata(&self) -> &{meta} {{
                    &self.metadata
                }}

                fn metadata_mut(&mut self) -> &mut {meta} {{
                    &mut self.metadata
                }}
            }}
            ",
            api_version = literal(&resource.api_version),
            group = literal(&module.group),
            kind = literal(&module.subject),
            version = literal(&module.version),
            plural = literal(&resource.plural),
            list_kind = literal(&resource.list_kind),
        }
    }

    fn custom_resource(&self) -> String {
        let (name, version) = (&self.name, literal(&self.module.version));
        let crd = self.scope.get(External::CustomResourceDefinition);
        let crd_name = literal(&format!("{}.{}", self.resource.plural, self.module.group));
        let short_names = self.resource.short_names.iter().map(|one| literal(one));
        let short_names = Vec::from_iter(short_names).join(", ");
        formatdoc! {"
            impl kube::core::CustomResourceExt for {name} {{
                /// The CRD with this version first, which is where kube looks for its rules.
                #[inline]
                fn crd() -> {crd} {{
                    let mut crd = Self::crd();
                    crd.spec.versions.sort_by_key(|version| version.name != {version});
                    crd
                }}

                fn crd_name() -> &'static str {{
                    {crd_name}
                }}

                fn api_resource() -> kube::core::ApiResource {{
                    kube::core::ApiResource::erase::<Self>(&())
                }}

                fn shortnames() -> &'static [&'static str] {{
                    &[{short_names}]
                }}
            }}
        "}
    }

    fn has_spec(&self, spec: &Field) -> String {
        let (name, field, ty) = (&self.name, &spec.name, self.scope.field_type(spec));
        formatdoc! {"
            impl kube::core::object::HasSpec for {name} {{
                type Spec = {ty};

                fn spec(&self) -> &Self::Spec {{
                    &self.{field}
                }}

                fn spec_mut(&mut self) -> &mut Self::Spec {{
                    &mut self.{field}
                }}
            }}
        "}
    }

    fn has_status(&self, status: &Field) -> String {
        let (name, field) = (&self.name, &status.name);
        let (ty, option) = (self.scope.ty(&status.ty), self.scope.get(External::Option));
        formatdoc! {"
            impl kube::core::object::HasStatus for {name} {{
                type Status = {ty};

                fn status(&self) -> {option}<&Self::Status> {{
                    self.{field}.as_ref()
                }}

                fn status_mut(&mut self) -> &mut {option}<Self::Status> {{
                    &mut self.{field}
                }}
            }}
        "}
    }

    fn validation(&self) -> String {
        let (name, json, version) = (&self.name, self.definition(), literal(&self.module.version));
        let cfg = cfg(&self.scope.model.gate_of(Helper::Validate));
        let outcome = self
            .scope
            .generic(External::Result, "(), crdsmith_runtime::validate::Errors");
        let status = self.object.position("status").map(|_| {
            formatdoc! {"

                /// Checks the object's status as the API server would on writing it to `old`.
                #[inline]
                pub fn validate_status_update(&self, old: &Self) -> {outcome} {{
                    VALIDATOR.validate_status_update(self, old)
                }}
            "}
        });
        let status = indented(&status.unwrap_or_default(), 1);
        formatdoc! {"
            {cfg}static VALIDATOR: crdsmith_runtime::validate::Embedded = crdsmith_runtime::validate::Embedded::new(
                {json},
                {version},
            );

            {cfg}impl {name} {{
                /// Checks the object as the API server would on creating it, and names any field that it would prune.
                #[inline]
                pub fn validate(&self) -> {outcome} {{
                    VALIDATOR.validate(self)
                }}

                /// Checks the object as the API server would on replacing `old` with it.
                #[inline]
                pub fn validate_update(&self, old: &Self) -> {outcome} {{
                    VALIDATOR.validate_update(self, old)
                }}
            {status}
                /// Fills in the schema's defaults, as the API server would.
                #[inline]
                pub fn apply_defaults(&mut self) -> {outcome} {{
                    VALIDATOR.apply_defaults(self)
                }}
            }}
        "}
    }
}
