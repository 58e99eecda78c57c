package canvas

import "unicode"

var plainGlyphs = func() map[rune]rune {
	glyphs := map[rune]rune{}
	for plain, fancy := range map[rune]string{
		'+': "╭╮╰╯└┤┬├", '-': "─", '|': "│┊┃", '=': "━", '#': "█▉▊▋▌▆▇▅", ':': "▍▎▏▃▄", '_': "▁▂",
		'.': "░·┄", '@': "●", 'o': "○•", '>': "▸", '^': "▲", '%': "▒",
	} {
		for _, glyph := range fancy {
			glyphs[glyph] = plain
		}
	}
	return glyphs
}()

// plainGlyph stands in for a drawing glyph under --ascii.
func plainGlyph(glyph rune) rune {
	const braille, upperDots, lowerDots = 0x2800, 0b0001_1011, 0b1110_0100
	switch {
	case glyph <= unicode.MaxASCII:
		return glyph
	case glyph&^0xff != braille:
		if plain, found := plainGlyphs[glyph]; found {
			return plain
		}
		return '*'
	case glyph&lowerDots == 0:
		return '"'
	case glyph&upperDots == 0:
		return '_'
	}
	return '*'
}
