//! One node of a record's tree.

use crate::format::event::Event;
use crate::rules::{Cell, Color};

/// Its parts take effect in the order of these fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    /// Stones added or, with no colour, taken away.
    pub(crate) setup: Vec<(Cell, Option<Color>)>,
    pub(crate) event: Option<Event>,
    pub(crate) to_move: Option<Color>,
    /// Whether the main line stops here, as a link's does at the position that it shows.
    pub(crate) is_cursor: bool,
    /// Everything else, under its SGF name.
    pub(crate) properties: Vec<Property>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Property {
    pub(crate) name: String,
    pub(crate) values: Vec<PropertyValue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PropertyValue {
    pub(crate) text: String,
    /// The offsets of the colons that were written `\:`. Any other colon may divide the value in two.
    pub(crate) escaped_colons: Box<[u32]>,
}

impl Node {
    pub(crate) fn value(&self, name: &str) -> Option<&str> {
        let property = self.properties.iter().find(|property| property.name == name)?;
        property.values.first().map(|value| value.text.as_str())
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.properties.retain(|property| property.name != name);
    }

    pub(crate) fn set(&mut self, name: &str, text: String) {
        let value = PropertyValue { text, escaped_colons: Box::default() };
        self.remove(name);
        self.properties.push(Property { name: name.to_owned(), values: vec![value] });
    }

    /// Whether this root was written by benzene's tournament script.
    pub(crate) fn is_by_twogtp(&self) -> bool {
        self.value("US").is_some_and(|user| user.to_ascii_lowercase().contains("twogtp"))
    }
}

impl From<Event> for Node {
    fn from(event: Event) -> Self {
        Self { event: Some(event), ..Self::default() }
    }
}
