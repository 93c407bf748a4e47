//! A neural network to and from a file. The format is specified in docs/neural.md.

use std::io::{self, BufRead, Read, Write};

use byteorder::{LE, ReadBytesExt};

use super::NeuralNetwork;
use super::inputs::ROWS;
use super::rows::WIDTH;
use super::weights::{Layer, Row, Weights};
use crate::ReadError;
use crate::file::fields::{ESCAPE, inflated, inflating, push_small, push_stream, stream};
use crate::file::{envelope, unpack};

/// Rows are stored in classes by the bits that their largest multiple takes. Each class is compressed
/// by itself, since like numbers compress better together.
const CLASSES: u8 = 8;

/// How a row is stored: as multiples of 2^`shift`, among the rows of its class. Class 0 is all zeros.
#[derive(Clone, Copy)]
struct Label {
    class: u8,
    shift: u8,
}

impl Label {
    fn of(row: &Row) -> Self {
        let bits = (row.iter()).fold(0, |bits, weight| bits | weight.unsigned_abs());
        let shift = bits.trailing_zeros() % u16::BITS;
        Self {
            class: ((u16::BITS - (bits >> shift).leading_zeros()) as u8).min(CLASSES),
            shift: shift as u8,
        }
    }

    fn to_byte(self) -> u8 {
        self.class << 4 | self.shift
    }

    fn from_byte(byte: u8) -> Self {
        Self {
            class: byte >> 4,
            shift: byte & 15,
        }
    }
}

impl NeuralNetwork {
    /// Reads the body of a weight file.
    pub(crate) fn read(input: &mut impl Read) -> Result<Self, ReadError> {
        let mut weights = Weights::zeroed()?;
        for par in &mut weights.pars {
            par.0 = input.read_i16::<LE>()?;
        }
        read_layer(input, &mut weights.first)?;
        read_layer(input, &mut weights.second)?;
        input.read_i16_into::<LE>(&mut weights.output)?;
        weights.output_bias = input.read_i32::<LE>()?;
        read_rows(input, &mut weights.rows)?;
        weights.rows.prefer_huge_pages();
        Ok(Self::new(weights))
    }

    pub(crate) fn write(&self, mut output: impl Write) -> io::Result<()> {
        let body = body(&self.weights);
        envelope::write(&mut output, &envelope::NEURAL, |output| {
            output.write_all(&body)
        })
    }
}

/// The length of the file of `weights`.
pub(super) fn length(weights: &Weights) -> u64 {
    (envelope::HEADER_BYTES + body(weights).len()) as u64
}

fn body(weights: &Weights) -> Vec<u8> {
    let mut body = Vec::from_iter(weights.pars.iter().flat_map(|par| par.0.to_le_bytes()));
    write_layer(&mut body, &weights.first);
    write_layer(&mut body, &weights.second);
    body.extend(weights.output.iter().flat_map(|w| w.to_le_bytes()));
    body.extend(weights.output_bias.to_le_bytes());

    // The first stream has the labels, and each of the others the rows of a class.
    let mut streams = [const { Vec::new() }; 1 + CLASSES as usize];
    for row in weights.rows.iter() {
        let label = Label::of(row);
        streams[0].push(label.to_byte());
        if label.class == 0 {
            continue;
        }
        let stream = &mut streams[usize::from(label.class)];
        for multiple in row.map(|weight| weight >> label.shift) {
            push_small(stream, multiple);
        }
    }
    (streams.iter()).for_each(|stream| push_stream(&mut body, stream));
    body
}

fn write_layer<const N: usize>(body: &mut Vec<u8>, layer: &Layer<N>) {
    let weights = layer.weights.as_flattened().as_flattened();
    body.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
    body.extend(layer.biases.iter().flat_map(|bias| bias.to_le_bytes()));
}

fn read_layer<const N: usize>(input: &mut impl Read, layer: &mut Layer<N>) -> io::Result<()> {
    input.read_i16_into::<LE>(layer.weights.as_flattened_mut().as_flattened_mut())?;
    input.read_i32_into::<LE>(&mut layer.biases)
}

const DAMAGED: ReadError = ReadError::Corrupt("its weights do not unpack");

fn read_rows(input: &mut impl Read, rows: &mut [Row]) -> Result<(), ReadError> {
    let labels = inflated(&stream(input)?, ROWS).filter(|labels| labels.len() == ROWS);
    let mut classes = Vec::new();
    for _ in 0..CLASSES {
        classes.push((stream(input)?, Vec::new()));
    }
    for (row, label) in rows.iter_mut().zip(labels.ok_or(DAMAGED)?) {
        let Label { class, shift } = Label::from_byte(label);
        if let Some(index) = usize::from(class).checked_sub(1) {
            classes.get_mut(index).ok_or(DAMAGED)?.1.push((row, shift));
        }
    }
    // With the largest class first, the threads finish at about the same time.
    classes.sort_by_key(|(_, rows)| rows.len());
    let read_class = |(stream, rows): (Vec<u8>, Vec<(&mut Row, u8)>)| {
        let mut stream = inflating(&stream);
        for (row, shift) in rows {
            read_row(&mut stream, shift, row).ok()?;
        }
        stream.fill_buf().ok()?.is_empty().then_some(())
    };
    unpack::in_parallel(classes, read_class).ok_or(DAMAGED)
}

fn read_row(stream: &mut impl BufRead, shift: u8, row: &mut Row) -> io::Result<()> {
    // Nearly every row has one byte for each weight, and is then widened in a few vector instructions.
    if let Some(bytes) = stream.fill_buf()?.first_chunk::<WIDTH>() {
        let mut has_escape = false;
        for (weight, &byte) in row.iter_mut().zip(bytes) {
            *weight = i16::from(byte as i8) << shift;
            has_escape |= byte as i8 == ESCAPE;
        }
        if !has_escape {
            stream.consume(WIDTH);
            return Ok(());
        }
    }
    for weight in row {
        let multiple = match stream.read_i8()? {
            ESCAPE => stream.read_i16::<LE>()?,
            small => small.into(),
        };
        *weight = multiple << shift;
    }
    Ok(())
}
