//! Chooses the reader for a translation file.

use std::io::BufRead;

use super::unit::Visit;
use super::{gettext, qt, tmx, xliff};
use crate::error::Result;
use crate::xml::Xml;

/// A translation file that is ready to be read.
pub(crate) enum Units<'a, 'x> {
    Tmx(&'a mut Xml<'x>),
    Xliff(&'a mut Xml<'x>),
    Qt(&'a mut Xml<'x>),
    Gettext(&'a mut dyn BufRead),
}

impl<'a, 'x> Units<'a, 'x> {
    /// The units of an XML file whose root has just opened, if it is a translation file.
    pub fn in_xml(xml: &'a mut Xml<'x>) -> Option<Self> {
        match xml.name() {
            "tmx" => Some(Self::Tmx(xml)),
            "xliff" => Some(Self::Xliff(xml)),
            "TS" => Some(Self::Qt(xml)),
            _ => None,
        }
    }

    pub fn read(self, visit: Visit) -> Result {
        match self {
            Self::Tmx(xml) => tmx::read(xml, visit),
            Self::Xliff(xml) => xliff::read(xml, visit),
            Self::Qt(xml) => qt::read(xml, visit),
            Self::Gettext(input) => gettext::read(input, visit),
        }
    }
}
