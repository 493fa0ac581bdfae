//! Going to a definition, finding references, and a file's outline.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use camwheel_compiler::{
    Span,
    survey::{Item, Sort, imports, outline},
};
use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::{
    places::{Extent, Lines},
    programs::Program,
    server::{Answer, Cursor, Parameters, Server, refusal},
};

/// Places, as a source's name and bytes of it, so that they hold across programs.
pub(super) type Places = BTreeSet<(String, u32, u32)>;

impl Program {
    pub fn place(&self, span: Span) -> (String, u32, u32) {
        (self.survey.files[span.file as usize].name.clone(), span.start, span.end)
    }
}

impl Cursor {
    /// The name that it is at.
    pub fn mention(&self) -> Option<Span> {
        Some(self.program.survey.mentions_at(self.file, self.offset as u32).first()?.span)
    }
}

fn failed(error: std::io::Error) -> lsp_server::ResponseError {
    refusal(ErrorCode::RequestFailed, error)
}

impl Server<'_> {
    pub(super) fn location(&self, program: &Program, span: Span) -> Answer {
        let uri = self.programs.files.uri_to_show(&program.survey.files[span.file as usize]);
        Ok(json!({ "uri": uri.map_err(failed)?, "range": program.extent(span) }))
    }

    pub(super) fn definitions(&mut self, parameters: &Parameters) -> Answer {
        let cursor = self.cursor(parameters)?;
        let is_here = |span: &Span| (span.start..=span.end).contains(&(cursor.offset as u32));
        if let Some((_, import)) = imports(cursor.text()).iter().find(|(span, _)| is_here(span)) {
            let file = cursor.program.file(&self.programs.name_of(cursor.name(), import));
            let top = file.map(|file| Span { file, start: 0, end: 0 });
            return top.into_iter().map(|top| self.location(&cursor.program, top)).collect();
        }
        let mentions = cursor.program.survey.mentions_at(cursor.file, cursor.offset as u32);
        mentions.iter().map(|mention| self.location(&cursor.program, mention.definition)).collect()
    }

    /// Every place that has the name at the cursor, in every program that shares one of those places; and those programs.
    pub(super) fn namesakes(&mut self, cursor: &Cursor) -> (Places, Vec<Rc<Program>>) {
        let mut places = Places::from_iter(cursor.mention().map(|span| cursor.program.place(span)));
        let mut programs =
            BTreeMap::from([(cursor.program.root.clone(), Rc::clone(&cursor.program))]);
        loop {
            let known = (places.len(), programs.len());
            for program in programs.values() {
                let own = places.iter().filter_map(|(name, start, end)| {
                    Some(Span { file: program.file(name)?, start: *start, end: *end })
                });
                let linked = program.survey.namesakes(own.collect());
                places.extend(linked.into_iter().map(|span| program.place(span)));
            }
            let files = BTreeSet::from_iter(places.iter().map(|(name, ..)| name));
            let roots = files.into_iter().flat_map(|name| self.programs.roots(name));
            // A module that stands alone is no program of the user's.
            for root in BTreeSet::from_iter(roots.filter(|root| !root.starts_with('<'))) {
                programs.entry(root).or_insert_with_key(|root| self.programs.program(root));
            }
            if known == (places.len(), programs.len()) {
                return (places, programs.into_values().collect());
            }
        }
    }

    /// Each source that has some of these places, and their extents.
    pub(super) fn extents(
        &self,
        places: &Places,
        programs: &[Rc<Program>],
    ) -> Answer<BTreeMap<String, Vec<Extent>>> {
        let sources = programs.iter().flat_map(|program| &program.survey.files);
        let mut extents = BTreeMap::new();
        for (name, source) in BTreeMap::from_iter(sources.map(|source| (&source.name, source))) {
            let (own, lines) =
                (places.iter().filter(|place| place.0 == *name), Lines::new(&source.text));
            let own = Vec::from_iter(
                own.map(|&(_, start, end)| lines.extent(start as usize..end as usize)),
            );
            if !own.is_empty() {
                extents.insert(self.programs.files.uri_to_show(source).map_err(failed)?, own);
            }
        }
        Ok(extents)
    }

    pub(super) fn references(&mut self, parameters: &Parameters) -> Answer {
        let cursor = self.cursor(parameters)?;
        let (mut places, programs) = self.namesakes(&cursor);
        for program in programs.iter().filter(|_| parameters.context["includeDeclaration"] == false)
        {
            program
                .survey
                .definitions
                .keys()
                .for_each(|&span| _ = places.remove(&program.place(span)));
        }
        let extents = self.extents(&places, &programs)?;
        let locations = extents
            .iter()
            .flat_map(|(uri, all)| all.iter().map(move |it| json!({ "uri": uri, "range": it })));
        Ok(locations.collect())
    }

    pub(super) fn symbols(&mut self, parameters: &Parameters) -> Answer {
        let cursor = self.file(parameters)?;
        Ok(symbols(&outline(cursor.text()), &Lines::new(cursor.text())))
    }
}

fn symbols(items: &[Item], lines: &Lines<'_>) -> Value {
    let symbol = |item: &Item| {
        json!({
            "name": item.name,
            "kind": kinds_of(item.sort).0,
            "range": lines.extent(item.whole.range()),
            "selectionRange": lines.extent(item.span.range()),
            "children": symbols(&item.children, lines),
        })
    };
    items.iter().map(symbol).collect()
}

/// The protocol's `SymbolKind` and `CompletionItemKind`.
pub(super) fn kinds_of(sort: Sort) -> (u8, u8) {
    match sort {
        Sort::Behaviour => (11, 8),
        Sort::Constant => (14, 21),
        Sort::Controller => (5, 7),
        Sort::Data | Sort::Pool => (18, 12),
        Sort::Enum => (10, 13),
        Sort::Event => (24, 23),
        Sort::Field => (8, 5),
        Sort::Function | Sort::Test => (12, 3),
        Sort::Global | Sort::Variable => (13, 6),
        Sort::Keyword => (20, 14),
        Sort::Member => (22, 20),
        Sort::Module => (2, 9),
        Sort::State => (6, 2),
        Sort::Struct => (23, 22),
    }
}
