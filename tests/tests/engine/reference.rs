//! The manual's pages on bytecode and embedding say what the code does.

use camwheel_tests::{read_text, workspace_path};
use camwheel_vm::instruction::{Effect, Opcode, Operand};

use crate::verifier::assembled;

const HEADING: &str = "## Instruction reference\n";

fn page(path: &str) -> String {
    read_text(&workspace_path(path)).unwrap().replace("\r\n", "\n")
}

fn examples<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn instruction_reference() -> String {
    let mut text = "
Generated from the instruction table. `CAMWHEEL_REWRITE=1 cargo test --test engine reference` rewrites it.

| Operand | Bytes | Meaning |
|---|---|---|
"
    .to_owned();
    for operand in Operand::ALL {
        let (first, last) = (operand.start(), operand.start() + operand.width() - 1);
        let bytes = if first == last { first.to_string() } else { format!("{first}-{last}") };
        text += &format!("| `{}` | {bytes} | {} |\n", operand.name(), operand.meaning());
    }
    text += "\nAn instruction reads `a`, `b` and `c`, writes `out`, and may have these effects besides.\n\n";
    text += "| Effect | Meaning |\n|---|---|\n";
    for effect in Effect::ALL {
        text += &format!("| {} | {} |\n", effect.name(), effect.meaning());
    }
    text += "\nAn instruction marked ∎ is never followed by the next.\n\n| Opcode | Instruction | Does | Effects |\n|---|---|---|---|\n";
    for &opcode in Opcode::ALL {
        let operands: Vec<_> = opcode.operands().iter().map(|operand| operand.name()).collect();
        let form = format!("{} {}", opcode.mnemonic(), operands.join(", "));
        let (mark, meaning) = (if opcode.continues() { "" } else { " ∎" }, opcode.meaning());
        let effects = Effect::ALL.iter().filter(|&&effect| opcode.may(effect));
        let effects = Vec::from_iter(effects.map(|effect| effect.name())).join(", ");
        text += &format!(
            "| {:02X} | `{}`{mark} | {} | {effects} |\n",
            opcode as u8,
            form.trim_end(),
            meaning.replace('|', "\\|")
        );
    }
    text
}

#[test]
fn the_instruction_reference_is_fresh() {
    const PATH: &str = "docs/bytecode.md";
    let fresh = format!(
        "{}{HEADING}{}",
        page(PATH).split_once(HEADING).unwrap().0,
        instruction_reference()
    );
    camwheel_tests::assert_fresh(PATH, &fresh);
}

#[test]
fn the_assembly_example_has_the_cost_that_the_manual_states() {
    let page = page("docs/bytecode.md");
    let bytes = assembled(examples(&page, "asm")[0]);
    let costs =
        camwheel_vm::image::Image::parse(&bytes).unwrap().routines().map(|routine| routine.cost);
    let most = costs.map(|cost| cost.instructions).max().unwrap();
    assert!(page.contains(&format!("costs at most {most} instructions")), "{most}");
}

#[test]
fn the_embedding_examples_are_code_that_is_tested() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let sources = [
        "build.rs",
        "embedding/arena.ctl",
        "embedding/gallery.ctl",
        "tests/engine/embedding/manual.rs",
        "tests/engine/embedding/data.rs",
        "c/gallery.c",
        "../tools/cli/src/starter/c/game.c",
        "../tools/cli/src/starter/c/tools.c",
        "firmware/src/bin/fountain-full.rs",
        "firmware/src/bin/fountain-recorded.rs",
    ];
    let sources = sources.map(|path| words(&page(&format!("tests/{path}"))));
    let page = page("docs/embedding.md") + &page("docs/c.md");
    let examples = [examples(&page, "rust"), examples(&page, "ctl"), examples(&page, "c")].concat();
    assert_eq!(examples.len(), 20);
    for example in examples {
        assert!(sources.iter().any(|source| source.contains(&words(example))), "{example}");
    }
}
