//! What text each code of a font stands for, and how far it advances.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use hayro_cmap::{BfString, CMap, CMapName, CidFamily};
use hayro_font::{
    CMapResolverFn, FontCache, FontGlyph, FontQuery, FontResolverFn, StandardFont, UNITS_PER_EM,
};
use hayro_syntax::object::{self, Array, Dict, Name, Stream};

use super::line::Face;
use super::streams::Streams;
use crate::error::Result;
use crate::pattern::pattern;
use crate::prose::shown_in_symbol_font;

/// A font has at most this many glyphs. The library lists every one in a range of widths, however long.
const GLYPHS: u64 = 1 << 16;
/// The usual width of a small letter, in ems.
const LETTER_WIDTH: f64 = 0.5;

pattern!(
    MONOSPACED = r"(?i)mono(?:[^t]|$)|courier|consol|typewriter|nimbusmon|(?:cm|sf|ec|tx|t1x)(?:sl|i|s)?tt"
);
pattern!(BOLD = r"(?i)bold|black|demi|-medi(?:ital)?$|(?:cm|sf|ec)(?:ss)?[bs]x|cmb[0-9]");
pattern!(ITALIC = r"(?i)ital|oblique|-it$|(?:cm|sf|ec)(?:ti|sl)");

pub(super) struct Glyph {
    /// The replacement character if the font does not say.
    pub text: Box<str>,
    /// In ems, along the direction of writing.
    pub advance: f64,
}

pub(super) struct Font<'a> {
    font: hayro_font::Font<'a>,
    glyphs: RefCell<HashMap<u32, Rc<Glyph>>>,
    /// For an East Asian font, the maps from its codes to its collection's numbers, and from those to text.
    collection: Option<(CMap, CMap)>,
    is_type_3: bool,
    is_symbol: bool,
    pub face: Face,
    /// What its stated size must be multiplied by. A Type 3 font may be drawn at any scale.
    pub scale: f64,
}

/// The fonts of one file, each loaded once.
pub(super) struct Fonts<'a> {
    cache: FontCache<'a>,
    loaded: HashMap<&'a [u8], Option<Rc<Font<'a>>>>,
    substitute: FontResolverFn,
    character_maps: CMapResolverFn,
}

impl<'a> Fonts<'a> {
    pub fn new() -> Self {
        let substitute = |query: &FontQuery| match query {
            FontQuery::Standard(font) => Some(font.get_font_data()),
            FontQuery::Fallback(wanted) => Some(wanted.pick_standard_font().get_font_data()),
        };
        let character_maps = Arc::new(hayro_cmap::load_embedded);
        Self {
            cache: FontCache::new(),
            loaded: HashMap::new(),
            substitute: Arc::new(substitute),
            character_maps,
        }
    }

    /// The font that a dictionary describes. Viewers draw a missing or broken simple font as Helvetica.
    pub fn get(&mut self, dictionary: &Dict<'a>, streams: Streams) -> Result<Option<Rc<Font<'a>>>> {
        if let Some(font) = self.loaded.get(dictionary.data()) {
            return Ok(font.clone());
        }
        let descendant =
            dictionary.get::<Array>("DescendantFonts").and_then(|fonts| fonts.iter::<Dict>().next());
        for owner in [Some(dictionary), descendant.as_ref()].into_iter().flatten() {
            measure(owner, streams)?;
        }
        let stand_in = || {
            self.cache
                .standard_font(StandardFont::Helvetica, &self.substitute)
                .filter(|_| descendant.is_none())
        };
        let is_sound = descendant.as_ref().is_none_or(has_sound_widths);
        let font = is_sound
            .then(|| self.cache.font(dictionary, &self.substitute, &self.character_maps))
            .flatten()
            .or_else(stand_in);
        let font = font.map(|font| Rc::new(Font::new(font, dictionary, descendant.as_ref())));
        self.loaded.insert(dictionary.data(), font.clone());
        Ok(font)
    }
}

/// Measures the streams that the library will unpack for a font.
fn measure(font: &Dict, streams: Streams) -> Result {
    let descriptor = font.get::<Dict>("FontDescriptor").unwrap_or_default();
    let maps = ["ToUnicode", "Encoding", "CIDToGIDMap"].map(|key| font.get::<Stream>(key));
    let programs = ["FontFile", "FontFile2", "FontFile3"].map(|key| descriptor.get::<Stream>(key));
    maps.iter().chain(&programs).flatten().try_for_each(|stream| streams.measure(stream))
}

fn has_sound_widths(font: &Dict) -> bool {
    [("W", 3), ("W2", 5)].into_iter().all(|(key, range_length)| {
        let (mut numbers, mut glyphs) = (Vec::new(), 0_u64);
        for entry in font.get::<Array>(key).unwrap_or_default().iter::<object::Object>() {
            match entry.into_number() {
                Some(number) => numbers.push(number.as_i64()),
                None => numbers.clear(),
            }
            if numbers.len() == range_length {
                glyphs = glyphs.saturating_add(numbers[1].abs_diff(numbers[0]));
                numbers.clear();
            }
        }
        glyphs <= 2 * GLYPHS
    })
}

/// The maps that give the text of a font which has none of its own, but uses one of Adobe's collections.
fn collection(font: &Dict, descendant: &Dict) -> Option<(CMap, CMap)> {
    let load = |name| CMap::parse(hayro_cmap::load_embedded(name)?, hayro_cmap::load_embedded);
    let system = descendant.get::<Dict>("CIDSystemInfo").filter(|_| !font.contains_key("ToUnicode"))?;
    let [registry, ordering] = ["Registry", "Ordering"].map(|key| system.get::<object::String>(key));
    let text = load(CidFamily::from_registry_ordering(&registry?, &ordering?).ucs2_cmap()?)?;
    let encoding = font.get::<Name>("Encoding")?;
    let codes = if encoding.starts_with(b"Identity") {
        CMap::identity_h()
    } else {
        load(CMapName::from_bytes(&encoding))?
    };
    Some((codes, text))
}

impl<'a> Font<'a> {
    fn new(font: hayro_font::Font<'a>, dictionary: &Dict, descendant: Option<&Dict>) -> Self {
        let name =
            dictionary.get::<Name>("BaseFont").map(|name| name.as_str().to_owned()).unwrap_or_default();
        // Six letters and a plus sign mark a subset.
        let name = name.rsplit('+').next().unwrap_or_default();
        let faces = [(&MONOSPACED, Face::Monospaced), (&BOLD, Face::Bold), (&ITALIC, Face::Italic)];
        let is_type_3 = dictionary.contains_key("CharProcs");
        Self {
            face: faces
                .into_iter()
                .find(|(pattern, _)| pattern.is_match(name))
                .map_or(Face::Regular, |(_, face)| face),
            scale: if is_type_3 { drawn_scale(&font) } else { 1.0 },
            collection: descendant.and_then(|descendant| collection(dictionary, descendant)),
            is_type_3,
            is_symbol: name.starts_with("Symbol"),
            glyphs: RefCell::default(),
            font,
        }
    }

    pub fn is_horizontal(&self) -> bool {
        self.font.is_horizontal()
    }

    /// The glyph at the start of `bytes`, which are not empty, and how many of them its code takes.
    pub fn next_glyph(&self, bytes: &[u8]) -> (Rc<Glyph>, usize) {
        let (code, length) = self.font.read_code(bytes, 0);
        let glyph =
            self.glyphs.borrow_mut().entry(code).or_insert_with(|| Rc::new(self.glyph(code, length))).clone();
        (glyph, length.clamp(1, bytes.len()))
    }

    fn glyph(&self, code: u32, length: usize) -> Glyph {
        let own = match self.font.glyph(self.font.map_code(code), code) {
            FontGlyph::Outline(glyph) => glyph.as_unicode(),
            FontGlyph::Type3(glyph) => glyph.as_unicode(),
        };
        let collected = || {
            let (codes, text) = self.collection.as_ref()?;
            text.lookup_bf_string(codes.lookup_cid_code(code, length as u8)?)
        };
        let text = match own.or_else(collected) {
            Some(BfString::Char(private @ '\u{F020}'..='\u{F0FF}')) if self.is_symbol => {
                shown_in_symbol_font(private).into()
            }
            Some(BfString::Char(character)) => character.into(),
            Some(BfString::String(text)) => text,
            None if self.is_type_3 => in_tex_encoding(code),
            None => String::new(),
        };
        let is_known = !text.is_empty() && !text.chars().any(|c| c.is_control() && !c.is_whitespace());
        let advance = self.font.code_advance(code);
        Glyph {
            text: if is_known { text.into() } else { char::REPLACEMENT_CHARACTER.to_string().into() },
            advance: if self.is_horizontal() { advance.x } else { -advance.y } / f64::from(UNITS_PER_EM),
        }
    }
}

/// How large a Type 3 font's letters are, judged by their widths.
fn drawn_scale(font: &hayro_font::Font) -> f64 {
    let mean = |codes: std::ops::RangeInclusive<u32>| {
        let widths: Vec<_> =
            codes.map(|code| font.code_advance(code).x.abs()).filter(|&width| width > 0.0).collect();
        (!widths.is_empty())
            .then(|| widths.iter().sum::<f64>() / widths.len() as f64 / f64::from(UNITS_PER_EM))
    };
    let scale = mean(u32::from(b'a')..=u32::from(b'z'))
        .or_else(|| mean(0..=255))
        .map_or(1.0, |width| width / LETTER_WIDTH);
    if (0.5..=2.5).contains(&scale) { 1.0 } else { scale }
}

/// TeX's bitmap fonts name no glyph, but keep Latin letters at their usual codes and ligatures below them.
fn in_tex_encoding(code: u32) -> String {
    const LIGATURES: [&str; 5] = ["ff", "fi", "fl", "ffi", "ffl"];
    match code {
        11..=15 => LIGATURES[code as usize - 11].to_owned(),
        27..=31 => LIGATURES[code as usize - 27].to_owned(),
        0xFF => "ß".to_owned(),
        0x20..=0x7E | 0xC0..=0xFE => char::from(code as u8).into(),
        _ => String::new(),
    }
}
