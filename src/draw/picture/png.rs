//! A picture as pixels: for a terminal, or as PNG, which chat programs show where they do not show SVG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

#[derive(Debug, thiserror::Error)]
#[error("the picture cannot be made into a PNG")]
pub(crate) struct NoPng;

/// A font is built in, so that there are labels on any machine.
pub(crate) struct Renderer(FontdbResolver);

impl Renderer {
    /// The system's fonts supply other scripts, but take long to list.
    pub(crate) fn new(has_system_fonts: bool) -> Self {
        Self(FontdbResolver::new(move || {
            let mut fonts = fontdb::Database::new();
            fonts.load_font_data(dejavu::sans::regular().to_vec());
            fonts.load_font_data(dejavu::sans::bold().to_vec());
            if has_system_fonts {
                fonts.load_system_fonts();
            }
            fonts
        }))
    }

    pub(crate) fn render(&self, svg: &str) -> Result<Pixmap, NoPng> {
        let resolvers = Resolvers { font: &self.0, ..Resolvers::default() };
        let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|_| NoPng)?;
        let size = tree.size().to_int_size();
        let mut pixels = Pixmap::new(size.width(), size.height()).ok_or(NoPng)?;
        resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
        Ok(pixels)
    }
}

pub(crate) fn from_svg(svg: &str) -> Result<Vec<u8>, NoPng> {
    Renderer::new(true).render(svg)?.encode_png().map_err(|_| NoPng)
}
