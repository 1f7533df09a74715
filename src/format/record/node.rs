//! One node of a record's tree.

use crate::format::event::Event;
use crate::rules::{Cell, Color};

/// Our private property, and its value, on the node that a link showed.
pub(crate) const CURSOR: (&str, &str) = ("XC", "cursor");

/// Whether this names the position that a record opens at: in our way, or by SGF's `IP`.
pub(crate) fn marks_cursor(name: &str, value: &str) -> bool {
    (name, value) == CURSOR || name == "IP"
}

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

impl Property {
    fn marks_cursor(&self) -> bool {
        self.values.iter().any(|value| marks_cursor(&self.name, &value.text))
    }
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

    pub(crate) fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.properties.iter().filter(move |property| property.name == name);
        named.flat_map(|property| &property.values).map(|value| &*value.text)
    }

    /// Every value of `name`, as paragraphs.
    pub(crate) fn text(&self, name: &str) -> Option<String> {
        let texts = Vec::from_iter(self.values(name));
        (!texts.is_empty()).then(|| texts.join("\n\n"))
    }

    /// The values of the comment, in order.
    pub(crate) fn comments_mut(&mut self) -> impl Iterator<Item = &mut PropertyValue> {
        let comments = self.properties.iter_mut().filter(|property| property.name == "C");
        comments.flat_map(|property| &mut property.values)
    }

    pub(crate) fn add_paragraph(&mut self, text: &str) {
        let last = self.comments_mut().last();
        match last {
            Some(value) => value.text.extend(["\n\n", text]),
            None => self.set("C", text.to_owned()),
        }
    }

    pub(crate) fn has_cursor_property(&self) -> bool {
        self.properties.iter().any(Property::marks_cursor)
    }

    pub(crate) fn clear_cursor(&mut self) {
        self.is_cursor = false;
        self.properties.retain(|property| !property.marks_cursor());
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
