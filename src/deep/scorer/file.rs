//! The installed model: one safetensors file with 8-bit matrices and the tokenizer, followed by its CRC-32.

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use super::linear::Quantised;

const TOKENIZER: &str = "tokenizer.json";

pub struct ModelFile<'a>(SafeTensors<'a>);

impl<'a> ModelFile<'a> {
    /// `None` if the file is damaged.
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        let (tensors, checksum) = bytes.split_last_chunk()?;
        (crc32fast::hash(tensors).to_le_bytes() == *checksum).then_some(())?;
        SafeTensors::deserialize(tensors).ok().map(Self)
    }

    pub(super) fn tokenizer(&self) -> Option<&'a [u8]> {
        self.bytes(TOKENIZER)
    }

    pub(super) fn floats(&self, name: &str) -> Option<Vec<f32>> {
        self.bytes(name).map(from_bytes)
    }

    pub(super) fn matrix(&self, name: &str) -> Option<Quantised> {
        Some(Quantised {
            values: self.bytes(&format!("{name}.values"))?.iter().map(|byte| byte.cast_signed()).collect(),
            scales: self.floats(&format!("{name}.scales"))?,
            outliers: self.floats(&format!("{name}.outliers"))?,
        })
    }

    fn bytes(&self, name: &str) -> Option<&'a [u8]> {
        self.0.tensor(name).ok().map(|tensor| tensor.data())
    }
}

/// The file to install, from the published `model.safetensors` and `tokenizer.json`.
pub fn convert(weights: &[u8], tokenizer: &[u8]) -> Result<Vec<u8>, SafeTensorError> {
    let mut parts = vec![(TOKENIZER.to_owned(), Dtype::U8, tokenizer.to_vec())];
    // The pooler serves sentence classification only.
    for (name, tensor) in SafeTensors::deserialize(weights)?.iter().filter(|(name, _)| !name.contains("pooler")) {
        let is_multiplied = !name.contains("position_embeddings") && !name.contains("token_type_embeddings");
        match (name.strip_suffix(".weight"), tensor.shape()) {
            (Some(name), &[_, width]) if is_multiplied => {
                let matrix = Quantised::new(from_bytes(tensor.data()), width);
                let values = matrix.values.into_iter().map(i8::cast_unsigned).collect();
                parts.push((format!("{name}.values"), Dtype::I8, values));
                parts.push((format!("{name}.scales"), Dtype::F32, to_bytes(&matrix.scales)));
                parts.push((format!("{name}.outliers"), Dtype::F32, to_bytes(&matrix.outliers)));
            }
            _ => parts.push((name.to_owned(), Dtype::F32, tensor.data().to_vec())),
        }
    }
    let views = parts.iter().map(|(name, dtype, bytes)| {
        TensorView::new(*dtype, vec![bytes.len() * 8 / dtype.bitsize()], bytes).map(|view| (name, view))
    });
    let mut file = safetensors::serialize(views.collect::<Result<Vec<_>, _>>()?, None)?;
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Ok(file)
}

fn from_bytes(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

fn to_bytes(floats: &[f32]) -> Vec<u8> {
    floats.iter().flat_map(|float| float.to_le_bytes()).collect()
}
