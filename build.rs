//! Generates from `proto/`, without `protoc`, all that follows from the contract: the messages
//! and stubs, what the client knows of each call, and the server's tables of methods and fields.

fn main() {
    println!("cargo::rerun-if-changed=proto");
    #[cfg(feature = "client")]
    generate::all().expect("the contract compiles");
}

#[cfg(feature = "client")]
mod generate {
    use std::error::Error;
    use std::path::{Path, PathBuf};

    use heck::{ToShoutySnakeCase, ToSnakeCase};
    use prost_types::field_descriptor_proto::{Label, Type};
    use prost_types::{DescriptorProto, FieldDescriptorProto, FileDescriptorProto};
    use protox::prost_reflect::DescriptorPool;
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
        std::fs::write(out.join("calls.rs"), calls(&compiler.descriptor_pool()))?;
        std::fs::write(out.join("page.rs"), page()?)?;
        undecoded_client(contract);
        let mut messages = tonic_prost_build::Config::new();
        messages.enable_type_names();
        let stubs = tonic_prost_build::configure().build_server(false);
        stubs.compile_fds_with_config(descriptors, messages)?;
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

    /// For the client: each request's path and the type of its answer.
    fn calls(pool: &DescriptorPool) -> String {
        let service = pool.services().next().expect("the contract has a service");
        let rows = service.methods().map(|method| {
            let (input, name) = (method.input(), method.name());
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
                 {pin}\n}}\n",
                method.output().name(),
                service.full_name(),
                request = input.name(),
            )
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
                Type::Message if field.type_name().ends_with("Entry") => "Map",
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

    /// The path and text of each file of the page.
    fn page() -> std::io::Result<String> {
        const FOLDER: &str = "src/server/web/page";
        println!("cargo::rerun-if-changed={FOLDER}");
        let (mut rows, mut folders) = (Vec::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            for file in std::fs::read_dir(Path::new(FOLDER).join(&folder))? {
                let file = file?;
                let name = format!("{folder}{}", file.file_name().display());
                if file.path().is_dir() {
                    folders.push(name + "/");
                } else if !file.file_name().as_encoded_bytes().starts_with(b".") {
                    rows.push(format!("({name:?}, {:?})", std::fs::read_to_string(file.path())?));
                }
            }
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
