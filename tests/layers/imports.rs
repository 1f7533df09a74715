//! Finds what each file of a crate uses, leaving out its tests.

use std::collections::BTreeMap;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, Macro, UseTree, Visibility};

type Path = Vec<String>;

/// One use of an item.
pub(crate) struct Import {
    /// From src/, as `rules/game.rs`.
    pub(crate) file: String,
    /// In full, as `crate::rules::cell::Cell` or `std::fs::File`.
    pub(crate) path: String,
}

/// `read` gives the text of a file by its path from src/.
pub(crate) fn imports(read: &dyn Fn(&str) -> Option<String>) -> Vec<Import> {
    let mut reader = Reader { read, current: Vec::new(), modules: BTreeMap::new() };
    reader.read_file(vec!["crate".to_owned()], "lib.rs");
    let modules = &reader.modules;
    let mut imports = Vec::new();
    for (name, module) in modules {
        for Mention { path, kind } in &module.mentions {
            // A lone name in code may be a variable that is called as a module is.
            let is_imported = module.names.contains_key(&path[0]);
            if *kind != Kind::Code || path.len() > 1 || is_imported {
                let path = resolve(modules, name, path).join("::");
                imports.push(Import { file: module.file.clone(), path });
            }
        }
    }
    imports
}

/// The full path of what `path` means inside the module `from`, followed through every `use`.
fn resolve(modules: &BTreeMap<Path, Module>, from: &Path, path: &[String]) -> Path {
    let mut full = from.clone();
    for (index, segment) in path.iter().enumerate() {
        let child = [&full[..], std::slice::from_ref(segment)].concat();
        let imported = modules.get(&full).and_then(|module| module.names.get(segment));
        full = match (segment.as_str(), imported) {
            ("crate", _) => vec![segment.clone()],
            ("self", _) => full,
            ("super", _) => full[..full.len() - 1].to_vec(),
            _ if modules.contains_key(&child) => child,
            (_, Some(target)) if target[0] != *segment => resolve(modules, &full, target),
            _ if index == 0 => return path.to_vec(),
            _ => child,
        };
    }
    full
}

#[derive(Default)]
struct Module {
    file: String,
    /// What each name that a `use` brings in stands for.
    names: BTreeMap<String, Path>,
    mentions: Vec<Mention>,
}

struct Mention {
    path: Path,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Use,
    Code,
}

struct Reader<'a> {
    read: &'a dyn Fn(&str) -> Option<String>,
    current: Path,
    modules: BTreeMap<Path, Module>,
}

impl Reader<'_> {
    fn read_file(&mut self, name: Path, file: &str) {
        let syntax = syn::parse_file(&(self.read)(file).unwrap()).unwrap();
        self.read_module(name, file, &syntax.items);
    }

    fn read_module(&mut self, name: Path, file: &str, items: &[Item]) {
        self.modules.entry(name.clone()).or_default().file = file.to_owned();
        let outer = std::mem::replace(&mut self.current, name);
        items.iter().for_each(|item| self.visit_item(item));
        self.current = outer;
    }

    fn module(&mut self) -> &mut Module {
        self.modules.get_mut(&self.current).unwrap()
    }

    fn read_use(&mut self, mut path: Path, tree: &UseTree) {
        let kind = Kind::Use;
        let (segment, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.read_use(path.clone(), tree));
            }
            UseTree::Glob(_) => return self.module().mentions.push(Mention { path, kind }),
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        path.extend((segment != "self").then(|| segment.to_string()));
        let name = name.unwrap_or_else(|| path[path.len() - 1].clone());
        self.module().names.insert(name, path.clone());
        self.module().mentions.push(Mention { path, kind });
    }

    /// A macro's arguments have no syntax, so this takes each run of `name::name` for a path.
    fn read_tokens(&mut self, tokens: TokenStream) {
        let (mut paths, mut colons) = (Vec::<Path>::new(), 0);
        for token in tokens {
            match (&token, paths.last_mut()) {
                (TokenTree::Ident(name), Some(path)) if colons == 2 => path.push(name.to_string()),
                (TokenTree::Ident(name), _) => paths.push(vec![name.to_string()]),
                (TokenTree::Group(group), _) => self.read_tokens(group.stream()),
                _ => {}
            }
            let is_colon = matches!(token, TokenTree::Punct(mark) if mark.as_char() == ':');
            colons = if is_colon { colons + 1 } else { 0 };
        }
        let mentions = paths.into_iter().map(|path| Mention { path, kind: Kind::Code });
        self.module().mentions.extend(mentions);
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item(&mut self, item: &Item) {
        let attributes = match item {
            Item::Fn(item) => &item.attrs[..],
            Item::Impl(item) => &item.attrs,
            Item::Mod(item) => &item.attrs,
            Item::Use(item) => &item.attrs,
            _ => &[],
        };
        if !attributes.iter().any(is_for_tests) {
            visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        let name = [self.current.clone(), vec![item.ident.to_string()]].concat();
        if let Some((_, items)) = &item.content {
            let file = self.module().file.clone();
            return self.read_module(name, &file, items);
        }
        let stem = name[1..].join("/").replace("r#", "");
        let mut files = [format!("{stem}.rs"), format!("{stem}/mod.rs")].into_iter();
        let file = files.find(|file| (self.read)(file).is_some()).unwrap();
        self.read_file(name, &file);
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.read_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, syntax: &syn::Path) {
        let path = syntax.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.module().mentions.push(Mention { path, kind: Kind::Code });
        visit::visit_path(self, syntax);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.visit_path(&call.path);
        self.read_tokens(call.tokens.clone());
    }

    /// `pub(in crate::ui)` uses nothing of `ui`.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn is_for_tests(attribute: &Attribute) -> bool {
    let condition = attribute.meta.require_list().map(|list| list.tokens.to_string());
    attribute.path().is_ident("cfg")
        && condition
            .is_ok_and(|condition| condition == "test" || condition.starts_with("all (test"))
}
