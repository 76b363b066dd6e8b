//! Carries out the instructions of a page that place text (ISO 32000-1, 9.3 and 9.4).

use std::collections::HashSet;
use std::rc::Rc;

use hayro_font::kurbo::{Affine, Point, Vec2};
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{self, Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::{Page, Resources};
use memchr::memmem;

use super::fonts::{Font, Fonts};
use super::glyphs::{Lines, Placed};
use super::line::Line;
use super::streams::Streams;
use crate::error::{Result, over_limit};
use crate::limits::{PDF_FORM_DEPTH, PDF_PAGE_BYTES};

/// An instruction added to every stream. If it does not come out, the parser gave up before the end.
const END: &[u8] = b"termhoodEnd";
/// How often the parser may stumble in one stream and be asked to go on.
const STUMBLES: usize = 1000;
/// Saved states deeper than this are counted but not kept. The standard's own limit was 28.
const SAVED_STATES: usize = 256;
/// Spacing up to this many ems widens the letters. More is how some programs write a space.
const TRACKING: f64 = 0.18;

#[derive(Default)]
pub(super) struct PageText {
    pub lines: Vec<Line>,
    pub is_damaged: bool,
    pub has_pictures: bool,
}

/// The part of the graphics state that text depends on.
#[derive(Clone, Default)]
struct State<'a> {
    matrix: Affine,
    font: Option<Rc<Font<'a>>>,
    size: f64,
    character_spacing: f64,
    word_spacing: f64,
    /// How much wider than usual the text is, so that 0 is the default.
    widening: f64,
    leading: f64,
    rise: f64,
}

/// The state of one page or form.
#[derive(Default)]
struct Canvas<'a> {
    state: State<'a>,
    saved: Vec<State<'a>>,
    unsaved: usize,
    text_matrix: Affine,
    line_matrix: Affine,
    is_in_text: bool,
}

pub(super) struct Interpreter<'a, 'b> {
    streams: Streams<'b>,
    fonts: Fonts<'a>,
    /// The forms that are known to have no text, such as a logo on every page.
    drawings: HashSet<ObjectIdentifier>,
    open_forms: Vec<ObjectIdentifier>,
    page_bytes: usize,
    lines: Lines,
    page: PageText,
}

impl<'a, 'b> Interpreter<'a, 'b> {
    pub fn new(streams: Streams<'b>) -> Self {
        let (lines, page) = Default::default();
        Self {
            streams,
            fonts: Fonts::new(),
            drawings: HashSet::new(),
            open_forms: Vec::new(),
            page_bytes: 0,
            lines,
            page,
        }
    }

    pub fn page(&mut self, page: &Page<'a>) -> Result<PageText> {
        (self.lines, self.page, self.page_bytes, self.open_forms) = Default::default();
        let contents = page.raw();
        let streams: Vec<_> = match contents.get::<Array>("Contents") {
            Some(parts) => {
                let streams: Vec<_> = parts.iter::<Object>().filter_map(Object::into_stream).collect();
                self.page.is_damaged = streams.len() < parts.raw_iter().count();
                streams
            }
            None => {
                let stream = contents.get::<Stream>("Contents");
                self.page.is_damaged = stream.is_none() && contents.get_ref("Contents").is_some();
                stream.into_iter().collect()
            }
        };
        let instructions = self.instructions(&streams)?;
        self.run(&instructions, page.resources(), State::default())?;
        let lines = std::mem::take(&mut self.lines).finish();
        Ok(PageText { lines, ..std::mem::take(&mut self.page) })
    }

    /// The instructions in some streams, or none if they draw no text and no form.
    fn instructions(&mut self, streams: &[Stream]) -> Result<Vec<u8>> {
        let mut instructions = Vec::new();
        for stream in streams {
            let bytes = self.streams.decoded(stream)?;
            self.page.is_damaged |= bytes.is_none();
            instructions.extend_from_slice(&bytes.unwrap_or_default());
            instructions.push(b'\n');
        }
        if [b"BT", b"Do"].iter().all(|operator| memmem::find(&instructions, *operator).is_none()) {
            return Ok(Vec::new());
        }
        self.page_bytes += instructions.len() - streams.len();
        if self.page_bytes > PDF_PAGE_BYTES {
            return Err(over_limit(format!(
                "over the limit of {} MiB of drawing instructions; take this page out",
                PDF_PAGE_BYTES >> 20
            )));
        }
        instructions.extend_from_slice(END);
        Ok(instructions)
    }

    fn run(&mut self, instructions: &[u8], resources: &Resources<'a>, state: State<'a>) -> Result {
        let (mut canvas, mut parser, mut stumbles) =
            (Canvas { state, ..Canvas::default() }, UntypedIter::new(instructions), 0);
        while !instructions.is_empty() && stumbles < STUMBLES {
            let Some(instruction) = parser.next() else {
                stumbles += 1;
                continue;
            };
            let operator: &[u8] = instruction.operator;
            let mut operands = instruction.operands();
            match operator {
                END => break,
                b"Tj" | b"TJ" | b"'" | b"\"" => {
                    canvas.apply(operator, instruction.operands());
                    operands.last().into_iter().for_each(|text| self.show(&mut canvas, text));
                }
                b"Tf" => {
                    let font =
                        name(operands.next()).and_then(|name| resources.get_font(name)).unwrap_or_default();
                    canvas.state.font = self.fonts.get(&font, self.streams)?;
                    canvas.state.size = operands.next().and_then(number).unwrap_or(1.0);
                }
                b"Do" => {
                    if let Some(object) = name(operands.next()).and_then(|name| resources.get_x_object(name))
                    {
                        self.draw(&object, resources, &canvas.state)?;
                    }
                }
                b"BI" => self.page.has_pictures = true,
                b"BMC" | b"BDC" => match operands.nth(1) {
                    Some(Object::Dict(properties)) => self.begin_marked(properties),
                    other => self.begin_marked(
                        &name(other).and_then(|name| resources.properties.get(name)).unwrap_or_default(),
                    ),
                },
                b"EMC" => self.lines.end_marked(),
                _ => canvas.apply(operator, operands),
            }
        }
        // A stream that was cut short or spoilt often still unpacks, and then ends amid its text.
        self.page.is_damaged |=
            stumbles == STUMBLES || (canvas.is_in_text && memmem::find(instructions, b"ET").is_some());
        Ok(())
    }

    fn draw(&mut self, object: &Stream<'a>, resources: &Resources<'a>, state: &State<'a>) -> Result {
        let (id, dictionary) = (object.obj_id(), object.dict());
        if dictionary.get::<Name>("Subtype").is_none_or(|kind| &*kind != b"Form") {
            self.page.has_pictures = true;
            return Ok(());
        }
        if self.open_forms.contains(&id) {
            self.page.is_damaged = true;
            return Ok(());
        }
        if self.drawings.contains(&id) {
            return Ok(());
        }
        if self.open_forms.len() == PDF_FORM_DEPTH {
            return Err(over_limit(format!(
                "forms nest deeper than the limit of {PDF_FORM_DEPTH}; print the PDF to a new file"
            )));
        }
        let instructions = self.instructions(std::slice::from_ref(object))?;
        if instructions.is_empty() {
            self.drawings.insert(id);
        }
        let own_resources = dictionary.get::<Dict>("Resources").map(Resources::new);
        let matrix =
            state.matrix * dictionary.get::<[f64; 6]>("Matrix").map_or(Affine::IDENTITY, Affine::new);
        self.open_forms.push(id);
        self.run(
            &instructions,
            own_resources.as_ref().unwrap_or(resources),
            State { matrix, ..state.clone() },
        )?;
        self.open_forms.pop();
        Ok(())
    }

    /// A tagged PDF may say what text some glyphs stand for, and which are a running header.
    fn begin_marked(&mut self, properties: &Dict) {
        let is_furniture = properties.get::<Name>("Type").is_some_and(|kind| &*kind == b"Pagination");
        let actual = properties.get::<object::String>("ActualText").map(|text| text_string(&text));
        self.lines.begin_marked(if is_furniture { Some(String::new()) } else { actual });
    }

    fn show(&mut self, canvas: &mut Canvas, text: &Object) {
        match text {
            Object::String(string) => self.show_string(canvas, string),
            Object::Array(parts) => {
                for part in parts.iter::<Object>() {
                    match part {
                        Object::String(string) => self.show_string(canvas, &string),
                        Object::Number(thousandths) => canvas.step_back(thousandths.as_f64() / 1000.0),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn show_string(&mut self, canvas: &mut Canvas, mut bytes: &[u8]) {
        let state = &canvas.state;
        let Some(font) = &state.font else {
            self.page.is_damaged |= !bytes.is_empty();
            return;
        };
        let (matrix, forward) = (state.matrix * canvas.text_matrix, canvas.forward());
        let origin = matrix * Point::new(0.0, state.rise);
        let step = matrix * (Point::new(0.0, state.rise) + forward) - origin;
        let (stretch, [_, _, up_x, up_y, _, _]) = (step.hypot(), matrix.as_coeffs());
        // Positions are measured along and across the direction of writing.
        let direction = step / stretch * state.size.signum();
        let (start, base) = (origin.to_vec2().dot(direction), direction.cross(origin.to_vec2()));
        let size = state.size.abs() * font.scale * up_x.hypot(up_y);
        let tracking = if state.character_spacing < TRACKING * state.size.abs() * font.scale {
            state.character_spacing
        } else {
            0.0
        };
        let along = |distance: f64| start + distance * stretch * state.size.signum();
        let mut distance = 0.0;
        while !bytes.is_empty() {
            let (glyph, length) = font.next_glyph(bytes);
            let width = glyph.advance * state.size;
            let (left, right) = (along(distance), along(distance + width + tracking));
            self.lines.add(&glyph.text, Placed { left, right, base, size, direction, face: font.face });
            distance += width
                + state.character_spacing
                + if &bytes[..length] == b" " { state.word_spacing } else { 0.0 };
            bytes = &bytes[length..];
        }
        canvas.text_matrix *= Affine::translate(forward * distance);
    }
}

impl Canvas<'_> {
    /// One unit along the direction of writing, in the space of the text.
    fn forward(&self) -> Vec2 {
        let is_horizontal = self.state.font.as_ref().is_none_or(|font| font.is_horizontal());
        if is_horizontal { Vec2::new(1.0 + self.state.widening, 0.0) } else { Vec2::new(0.0, -1.0) }
    }

    /// Applies a number between the strings of `TJ`, which moves left, or down in vertical writing.
    fn step_back(&mut self, ems: f64) {
        let forward = self.forward();
        self.text_matrix *= Affine::translate(Vec2::new(-forward.x, forward.y) * ems * self.state.size);
    }

    fn start_line(&mut self, matrix: Affine) {
        (self.line_matrix, self.text_matrix) = (matrix, matrix);
    }

    fn next_line(&mut self) {
        self.start_line(self.line_matrix * Affine::translate((0.0, -self.state.leading)));
    }

    /// Applies an instruction that only changes the state.
    fn apply<'o, 'd: 'o>(&mut self, operator: &[u8], operands: impl Iterator<Item = &'o Object<'d>>) {
        let mut operands = operands.filter_map(number);
        let mut next = || operands.next().unwrap_or_default();
        match operator {
            b"q" if self.saved.len() == SAVED_STATES => self.unsaved += 1,
            b"q" => self.saved.push(self.state.clone()),
            b"Q" if self.unsaved > 0 => self.unsaved -= 1,
            b"Q" => self.saved.pop().into_iter().for_each(|saved| self.state = saved),
            b"cm" => self.state.matrix *= Affine::new([(); 6].map(|()| next())),
            b"BT" | b"ET" => {
                self.is_in_text = operator == b"BT";
                self.start_line(Affine::IDENTITY);
            }
            b"Tm" => self.start_line(Affine::new([(); 6].map(|()| next()))),
            b"Td" | b"TD" => {
                let (right, up) = (next(), next());
                self.state.leading = if operator == b"TD" { -up } else { self.state.leading };
                self.start_line(self.line_matrix * Affine::translate((right, up)));
            }
            b"T*" | b"'" => self.next_line(),
            b"\"" => {
                (self.state.word_spacing, self.state.character_spacing) = (next(), next());
                self.next_line();
            }
            b"Tc" => self.state.character_spacing = next(),
            b"Tw" => self.state.word_spacing = next(),
            b"Tz" => self.state.widening = next() / 100.0 - 1.0,
            b"TL" => self.state.leading = next(),
            b"Ts" => self.state.rise = next(),
            _ => {}
        }
    }
}

fn number(operand: &Object) -> Option<f64> {
    if let Object::Number(number) = operand { Some(number.as_f64()) } else { None }
}

fn name<'o, 'd>(operand: Option<&'o Object<'d>>) -> Option<&'o Name<'d>> {
    if let Object::Name(name) = operand? { Some(name) } else { None }
}

/// A string outside a page's fonts is Unicode if it has a byte-order mark, and else much like Latin-1.
fn text_string(bytes: &[u8]) -> String {
    encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned()
}
