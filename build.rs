//! Generates from `proto/`, without `protoc`, all that follows from the contract: the messages
//! and stubs, the revision that each field needs, and the server's tables of methods and fields.

fn main() {
    println!("cargo::rerun-if-changed=proto");
    #[cfg(feature = "client")]
    generate::all().expect("the contract compiles");
}

#[cfg(feature = "client")]
mod generate {
    use std::error::Error;
    use std::path::PathBuf;

    use heck::{ToShoutySnakeCase, ToSnakeCase};
    use prost_types::field_descriptor_proto::{Label, Type};
    use prost_types::{DescriptorProto, FieldDescriptorProto, FileDescriptorProto};
    use protox::prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor, Value};
    use tonic_build::manual;

    /// The messages that requests hold.
    const NESTED: [&str; 2] = ["Rules", "Shape"];

    pub fn all() -> Result<(), Box<dyn Error>> {
        let out = PathBuf::from(std::env::var("OUT_DIR")?);
        let mut compiler = protox::Compiler::new(["proto"])?;
        // Source info carries the comments that `grpcurl describe` shows.
        compiler.include_source_info(true).include_imports(true);
        compiler.open_file("wordladder/v1/word_ladder.proto")?;
        std::fs::write(out.join("descriptors.bin"), compiler.encode_file_descriptor_set())?;

        let descriptors = compiler.file_descriptor_set();
        let contract = descriptors.file.last().ok_or("no contract")?;
        std::fs::write(out.join("methods.rs"), methods(contract))?;
        std::fs::write(out.join("fields.rs"), fields(contract))?;
        let pool = compiler.descriptor_pool();
        std::fs::write(out.join("calls.rs"), calls(&pool))?;
        std::fs::write(out.join("revisions.rs"), revisions(&pool))?;
        std::fs::write(out.join("page.rs"), page()?)?;
        undecoded_client(contract);
        tonic_prost_build::configure().build_server(false).compile_fds(descriptors)?;
        Ok(())
    }

    /// Sends each method to `answer` in the module of its name.
    fn methods(contract: &FileDescriptorProto) -> String {
        let service = &contract.service[0];
        let rows = service.method.iter().map(|method| {
            let (name, streams) = (method.name(), method.server_streaming());
            let (kind, module) =
                (if streams { "streaming" } else { "unary" }, name.to_snake_case());
            format!(
                "Method {{ name: {name:?}, streams: {streams}, \
                 handler: |input, job| {kind}(input, job, {module}::answer) }},\n"
            )
        });
        format!(
            "pub(crate) const SERVICE_NAME: &str = \"{}.{}\";\n\
             pub(crate) const METHODS: &[Method] = &[\n{}];\n",
            contract.package(),
            service.name(),
            rows.collect::<String>()
        )
    }

    /// The value of one of the contract's own options, if it is set.
    fn option(options: DynamicMessage, name: &str) -> Option<Value> {
        let mut set = options.extensions();
        set.find(|(option, _)| option.name() == name).map(|(_, value)| value.clone())
    }

    fn revision(options: DynamicMessage, name: &str) -> Option<i32> {
        option(options, name)?.as_i32()
    }

    /// The contract's revision, and a constant for that of each later field and call.
    fn revisions(pool: &DescriptorPool) -> String {
        let mut all = Vec::new();
        for message in pool.all_messages() {
            all.extend(
                revision(message.options(), "call_since").map(|r| (message.name().into(), r)),
            );
            for field in message.fields() {
                let name = format!("{}_{}", message.name(), field.name());
                all.extend(revision(field.options(), "since").map(|revision| (name, revision)));
            }
        }
        let constants = all.iter().map(|(name, revision)| {
            format!("pub(crate) const {}: u16 = {revision};\n", name.to_shouty_snake_case())
        });
        format!(
            "/// The revision of this contract. A server ignores fields that are newer than it is.\n\
             pub const REVISION: u16 = {};\n\
             #[allow(dead_code)]\npub(crate) mod since {{\n{}}}\n",
            all.iter().map(|entry| entry.1).max().unwrap_or(1),
            constants.collect::<String>()
        )
    }

    /// For the client: each request's path and answer, and which of its parts need which revision.
    fn calls(pool: &DescriptorPool) -> String {
        let service = pool.services().next().expect("the contract has a service");
        let rows = service.methods().map(|method| {
            let (input, name) = (method.input(), method.name());
            let since = revision(input.options(), "call_since").unwrap_or(1);
            let pin = match input.get_field_by_name("dictionary") {
                Some(_) => "fn pin(&mut self, pin: &str) { self.dictionary = pin.into(); }",
                None => "",
            };
            let kind = if method.is_server_streaming() { "StreamingCall" } else { "UnaryCall" };
            format!(
                "impl {kind} for proto::{request} {{}}\n\
                 impl Call for proto::{request} {{\n\
                 type Response = proto::{};\n\
                 const PATH: &str = \"/{}/{name}\";\n\
                 {pin}\n\
                 #[allow(clippy::all)]\n\
                 fn parts_in_use(&self) -> Vec<(&'static str, u16)> {{\n\
                 #[allow(unused)] let (message, mut parts) = (self, vec![({name:?}, {since})]);\n\
                 {}parts\n}}\n}}\n",
                method.output().name(),
                service.full_name(),
                later_fields(&input, ""),
                request = input.name(),
            )
        });
        rows.collect()
    }

    /// Statements that add to `parts` each later field that `message` sets.
    fn later_fields(message: &MessageDescriptor, prefix: &str) -> String {
        let fields = message.fields().filter(|f| option(f.options(), "may_be_ignored").is_none());
        let rows = fields.filter_map(|field| {
            let name = field.name();
            if let Some(inner) = field.kind().as_message() {
                let inner = later_fields(inner, &format!("{prefix}{name}."));
                return Some(format!("if let Some(message) = &message.{name} {{\n{inner}}}\n"));
            }
            let since = revision(field.options(), "since")?;
            Some(format!(
                "if is_set(&message.{name}) {{ parts.push((\"{prefix}{name}\", {since})); }}\n"
            ))
        });
        rows.collect()
    }

    fn fields(contract: &FileDescriptorProto) -> String {
        let mut code = String::new();
        for message in &contract.message_type {
            code += &constants(message);
            if message.name().ends_with("Request") || NESTED.contains(&message.name()) {
                code += &decodable(message);
            }
            if message.name() == "Rules" {
                code += &rules(message);
            }
        }
        code
    }

    fn is_list(field: &FieldDescriptorProto) -> bool {
        field.r#type() == Type::String && field.label() == Label::Repeated
    }

    /// A module with a `Field` for each field of `message`.
    fn constants(message: &DescriptorProto) -> String {
        let prefix = match NESTED.contains(&message.name()) {
            true => message.name().to_snake_case() + ".",
            false => String::new(),
        };
        let rows = message.field.iter().map(|field| {
            let kind = match field.r#type() {
                _ if is_list(field) => "List",
                Type::String => "Text",
                Type::Message => NESTED
                    .into_iter()
                    .find(|name| field.type_name().ends_with(name))
                    .unwrap_or("Other"),
                _ => "Other",
            };
            format!(
                "pub(crate) const {}: Field = \
                 Field {{ number: {}, name: \"{prefix}{}\", kind: FieldKind::{kind} }};\n",
                field.name().to_shouty_snake_case(),
                field.number(),
                field.name()
            )
        });
        format!(
            "#[allow(dead_code, unused_imports)]\n\
             pub(crate) mod {} {{\nuse super::{{Field, FieldKind}};\n{}}}\n",
            message.name().to_snake_case(),
            rows.collect::<String>()
        )
    }

    fn decodable(message: &DescriptorProto) -> String {
        let module = message.name().to_snake_case();
        let names = || message.field.iter().map(FieldDescriptorProto::name);
        let all: String =
            names().map(|name| format!("{module}::{}, ", name.to_shouty_snake_case())).collect();
        let words = match names().any(|name| name == "dictionary") {
            true => "(&self.dictionary, &self.word_scores)",
            false => "Default::default()",
        };
        format!(
            "impl Decodable for proto::{} {{\n\
             const FIELDS: &[Field] = &[{all}];\n\
             fn dictionary_and_scores(&self) -> (&str, &[f64]) {{ {words} }}\n}}\n",
            message.name()
        )
    }

    /// Sets each of the engine's rules from the field of the same name: a switch by its method.
    fn rules(message: &DescriptorProto) -> String {
        let rows = message.field.iter().map(|field| match (field.name(), field.r#type()) {
            (name, Type::Bool) => format!("all = all.{name}(message.{name});\n"),
            (name, Type::String) => {
                format!("all.{name} = list(rules::{});\n", name.to_shouty_snake_case())
            }
            (name, _) => format!("all.{name} = message.{name};\n"),
        });
        format!(
            "pub(crate) fn engine_rules(message: &proto::Rules, \
             mut list: impl FnMut(Field) -> StringList) -> Rules {{\n\
             let mut all = Rules::new();\n{}all\n}}\n",
            rows.collect::<String>()
        )
    }

    /// The name and text of each file of the page.
    fn page() -> std::io::Result<String> {
        const FOLDER: &str = "src/server/web/page";
        println!("cargo::rerun-if-changed={FOLDER}");
        let mut rows = Vec::new();
        for file in std::fs::read_dir(FOLDER)? {
            let file = file?;
            let (name, text) = (file.file_name(), std::fs::read_to_string(file.path())?);
            rows.push(format!("({name:?}, {text:?})"));
        }
        rows.sort();
        Ok(format!("&[{}]", rows.join(",\n")))
    }

    /// For the benchmarks: a client that passes messages as bytes.
    fn undecoded_client(contract: &FileDescriptorProto) {
        let service = &contract.service[0];
        let builder = manual::Service::builder().name(service.name()).package(contract.package());
        let builder = service.method.iter().fold(builder, |builder, method| {
            let undecoded = manual::Method::builder()
                .name(method.name().to_snake_case())
                .route_name(method.name())
                .input_type("::bytes::Bytes")
                .output_type("::bytes::Bytes")
                .codec_path("super::Undecoded");
            builder.method(match method.server_streaming() {
                true => undecoded.server_streaming().build(),
                false => undecoded.build(),
            })
        });
        manual::Builder::new().build_server(false).compile(&[builder.build()]);
    }
}
