//! What the generator reads, what it refuses, and what holds for any schema.

mod errors;
mod escapes;
mod forms;
mod limits;
mod merging;
mod omissions;
mod openapi;
mod own_schema;
mod properties;
mod references;
mod repeated_keys;
mod routes;
mod run;
mod samples;
mod server;
mod swagger;
mod syntax;
mod yaml;
