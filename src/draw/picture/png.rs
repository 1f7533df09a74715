//! A picture as PNG, which chat programs show where they do not show SVG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

#[derive(Debug, thiserror::Error)]
#[error("the picture cannot be made into a PNG")]
pub(crate) struct NoPng;

/// A font is built in, so that there are labels on any machine. The system's supply other scripts.
pub(crate) fn from_svg(svg: &str) -> Result<Vec<u8>, NoPng> {
    let font = &FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        fonts.load_system_fonts();
        fonts
    });
    let resolvers = Resolvers { font, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|_| NoPng)?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height()).ok_or(NoPng)?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(|_| NoPng)
}
