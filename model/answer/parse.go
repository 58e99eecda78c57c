package answer

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"scorelens/model/message"
)

// parser reads arithmetic by recursive descent.
type parser struct{ rest string }

func read(text string) (reading, error) {
	p := parser{rest: strings.ReplaceAll(text, "**", "^")}
	result, err := p.sum()
	switch {
	case err != nil:
		return reading{}, err
	case p.take(")") != 0:
		return reading{}, message.ErrUnopened
	case p.rest != "":
		return reading{}, message.ErrMissingSign
	case !result.coarse.isFinite(): // powers of powers overflow
		return reading{}, message.NotANumber(text)
	}
	return result, nil
}

// take skips spaces, and consumes and returns the next character if it is one of those given. Otherwise it gives 0.
func (p *parser) take(characters string) byte {
	p.rest = strings.TrimLeft(p.rest, " ")
	if p.rest == "" || strings.IndexByte(characters, p.rest[0]) < 0 {
		return 0
	}
	taken := p.rest[0]
	p.rest = p.rest[1:]
	return taken
}

func (p *parser) sum() (reading, error) { return p.chain("+-", p.product) }

func (p *parser) product() (reading, error) { return p.chain("*/", p.signed) }

func (p *parser) signed() (reading, error) {
	if p.take("-") == 0 {
		return p.power()
	}
	negated, err := p.signed()
	return exactly(0).combine('-', negated), err
}

// power takes only a square or a cube, which is all that these metrics need.
func (p *parser) power() (reading, error) {
	base, err := p.factor()
	if err != nil || p.take("^") == 0 {
		return base, err
	}
	switch p.take("23") {
	case '2':
		return base.combine('*', base), nil
	case '3':
		return base.combine('*', base).combine('*', base), nil
	}
	return reading{}, message.ErrPower
}

// chain reads operands that are joined by some signs, from left to right.
func (p *parser) chain(signs string, operand func() (reading, error)) (reading, error) {
	left, err := operand()
	if err != nil {
		return reading{}, err
	}
	for sign := p.take(signs); sign != 0; sign = p.take(signs) {
		right, err := operand()
		if err != nil {
			return reading{}, err
		}
		if sign == '/' && right.coarse.contains(0) {
			return reading{}, message.ErrDivisionByZero
		}
		left = left.combine(sign, right)
	}
	return left, nil
}

func (p *parser) factor() (reading, error) {
	if p.take("(") == 0 {
		return p.number()
	}
	inner, err := p.sum()
	switch {
	case err != nil || p.take(")") != 0:
		return inner, err
	case p.rest == "":
		return reading{}, message.ErrOpenBracket
	}
	return reading{}, message.ErrMissingSign
}

var (
	word    = regexp.MustCompile(`^[^-+*/^()% ]*`)
	decimal = regexp.MustCompile(`^(\d*)[.,]?(\d*)$`)
)

func (p *parser) number() (reading, error) {
	text := word.FindString(p.rest)
	if text == "" {
		return reading{}, message.ErrMissingNumber
	}
	p.rest = p.rest[len(text):]
	parts := decimal.FindStringSubmatch(text)
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if parts == nil || err != nil {
		return reading{}, message.NotANumber(text)
	}
	places := len(parts[2])
	if p.take("%") != 0 {
		value /= 100
		places += 2
	}
	if places == 0 {
		return exactly(value), nil
	}
	return rounded(value, math.Pow10(-places), len(strings.TrimLeft(parts[1]+parts[2], "0"))), nil
}
