package theme

import "unicode"

var asciiGlyphs = func() map[rune]rune {
	glyphs := map[rune]rune{}
	for ascii, originals := range map[rune]string{
		'+': "╭╮╰╯┌┐┘┴┼└┤┬├", '-': "─", '|': "│┊┃", '=': "━", '#': "█▉▊▋▌▆▇▅", ':': "▍▎▏▃▄", '_': "▁▂",
		'.': "░·┄", '@': "●", 'o': "○•", '<': "◂", '>': "▸", '^': "▲", 'v': "▼", '%': "▒", '&': "▓",
		'1': "¹", '2': "²", '3': "³", '4': "⁴", '5': "⁵", '6': "⁶", '7': "⁷", '8': "⁸", '9': "⁹",
	} {
		for _, glyph := range originals {
			glyphs[glyph] = ascii
		}
	}
	return glyphs
}()

// Glyph returns a drawing glyph, or its replacement under --ascii.
func (t *Theme) Glyph(glyph rune) rune {
	if t.IsASCII {
		return asciiGlyph(glyph)
	}
	return glyph
}

func asciiGlyph(glyph rune) rune {
	const braille, upperDots, lowerDots = 0x2800, 0b0001_1011, 0b1110_0100
	switch {
	case glyph <= unicode.MaxASCII:
		return glyph
	case glyph&^0xff != braille:
		if ascii, found := asciiGlyphs[glyph]; found {
			return ascii
		}
		return '*'
	case glyph&lowerDots == 0:
		return '"'
	case glyph&upperDots == 0:
		return '_'
	}
	return '*'
}
