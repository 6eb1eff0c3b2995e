use crdsmith_runtime::codegen::{IfAbsent, Input, Outcome, Output, Read, Shape, With, Write};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{
    FieldsV1, ManagedFieldsEntry, ObjectMeta, OwnerReference, Time,
};

/// Stands in for `metadata` or a part of it, since neither its type nor the traits belong to this crate.
pub struct Meta<R>(pub R);

impl Meta<&mut ObjectMeta> {
    /// Takes on `new`, and keeps what a builder's other methods set and `new` does not.
    pub fn overlay(self, new: ObjectMeta) {
        let (old, meta) = (std::mem::replace(self.0, new), self.0);
        meta.name = meta.name.take().or(old.name);
        meta.namespace = meta.namespace.take().or(old.namespace);
        meta.owner_references = meta.owner_references.take().or(old.owner_references);
        for (entries, earlier) in [
            (&mut meta.annotations, old.annotations),
            (&mut meta.labels, old.labels),
        ] {
            for (key, value) in earlier.into_iter().flatten() {
                entries.get_or_insert_default().entry(key).or_insert(value);
            }
        }
    }
}

impl Write for Meta<&ObjectMeta> {
    fn write(&self, out: Output<'_>) {
        write_meta(self.0, out);
    }
}

impl Write for Meta<&Option<ObjectMeta>> {
    fn write(&self, out: Output<'_>) {
        if let Some(meta) = self.0 {
            write_meta(meta, out);
        }
    }
}

impl Read for Meta<&mut ObjectMeta> {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        if input.is_unset() {
            return Ok(());
        }
        read_meta(self.0, input)
    }
}

impl Read for Meta<&mut Option<ObjectMeta>> {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        if input.is_unset() {
            return Ok(());
        }
        read_meta(self.0.get_or_insert_default(), input)
    }
}

impl Write for Meta<&Option<Box<ObjectMeta>>> {
    fn write(&self, out: Output<'_>) {
        if let Some(meta) = self.0 {
            write_meta(meta, out);
        }
    }
}

impl Read for Meta<&mut Option<Box<ObjectMeta>>> {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        if input.is_unset() {
            return Ok(());
        }
        read_meta(self.0.get_or_insert_default(), input)
    }
}

impl Write for Meta<&Option<Time>> {
    fn write(&self, out: Output<'_>) {
        if let Some(Time(time)) = self.0 {
            out.time(time);
        }
    }
}

impl Read for Meta<&mut Option<Time>> {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        *self.0 = input.time()?.map(Time);
        Ok(())
    }
}

const META: Shape = Shape::new(&[
    "annotations",
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "finalizers",
    "generateName",
    "generation",
    "labels",
    "managedFields",
    "name",
    "namespace",
    "ownerReferences",
    "resourceVersion",
    "selfLink",
    "uid",
]);

fn write_meta(meta: &ObjectMeta, out: Output<'_>) {
    let managed_fields = meta.managed_fields.as_deref();
    let owners = meta.owner_references.as_deref();
    out.object(
        &META,
        &[
            &meta.annotations,
            &Meta(&meta.creation_timestamp),
            &meta.deletion_grace_period_seconds,
            &Meta(&meta.deletion_timestamp),
            &meta.finalizers,
            &meta.generate_name,
            &meta.generation,
            &meta.labels,
            &With(|out: Output<'_>| out.optional_list(managed_fields, write_entry)),
            &meta.name,
            &meta.namespace,
            &With(|out: Output<'_>| out.optional_list(owners, write_owner)),
            &meta.resource_version,
            &meta.self_link,
            &meta.uid,
        ],
    );
}

fn read_meta(meta: &mut ObjectMeta, input: Input<'_>) -> Outcome {
    let managed_fields = &mut meta.managed_fields;
    let owners = &mut meta.owner_references;
    input.object(
        &META,
        &mut [
            &mut meta.annotations,
            &mut Meta(&mut meta.creation_timestamp),
            &mut meta.deletion_grace_period_seconds,
            &mut Meta(&mut meta.deletion_timestamp),
            &mut meta.finalizers,
            &mut meta.generate_name,
            &mut meta.generation,
            &mut meta.labels,
            &mut With(|input: Input<'_>| input.optional_list(managed_fields, read_entry)),
            &mut meta.name,
            &mut meta.namespace,
            &mut With(|input: Input<'_>| input.optional_list(owners, read_owner)),
            &mut meta.resource_version,
            &mut meta.self_link,
            &mut meta.uid,
        ],
    )
}

const ENTRY: Shape = Shape::new(&[
    "apiVersion",
    "fieldsType",
    "fieldsV1",
    "manager",
    "operation",
    "subresource",
    "time",
]);

fn write_entry(entry: &ManagedFieldsEntry, out: Output<'_>) {
    let write_fields = |out: Output<'_>| {
        if let Some(FieldsV1(fields)) = &entry.fields_v1 {
            fields.write(out);
        }
    };
    out.object(
        &ENTRY,
        &[
            &entry.api_version,
            &entry.fields_type,
            &With(write_fields),
            &entry.manager,
            &entry.operation,
            &entry.subresource,
            &Meta(&entry.time),
        ],
    );
}

fn read_entry(entry: &mut ManagedFieldsEntry, input: Input<'_>) -> Outcome {
    let mut fields = None;
    input.object(
        &ENTRY,
        &mut [
            &mut entry.api_version,
            &mut entry.fields_type,
            &mut fields,
            &mut entry.manager,
            &mut entry.operation,
            &mut entry.subresource,
            &mut Meta(&mut entry.time),
        ],
    )?;
    entry.fields_v1 = fields.map(FieldsV1);
    Ok(())
}

const OWNER: Shape = Shape::new(&[
    "apiVersion",
    "blockOwnerDeletion",
    "controller",
    "kind",
    "name",
    "uid",
])
.if_absent(&[
    (0, IfAbsent::Remember),
    (3, IfAbsent::Remember),
    (4, IfAbsent::Remember),
    (5, IfAbsent::Remember),
]);

fn write_owner(owner: &OwnerReference, out: Output<'_>) {
    out.object(
        &OWNER,
        &[
            &owner.api_version,
            &owner.block_owner_deletion,
            &owner.controller,
            &owner.kind,
            &owner.name,
            &owner.uid,
        ],
    );
}

fn read_owner(owner: &mut OwnerReference, input: Input<'_>) -> Outcome {
    input.object(
        &OWNER,
        &mut [
            &mut owner.api_version,
            &mut owner.block_owner_deletion,
            &mut owner.controller,
            &mut owner.kind,
            &mut owner.name,
            &mut owner.uid,
        ],
    )
}
