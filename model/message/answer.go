package message

import (
	"errors"
	"fmt"
)

// The faults of a typed answer. Each is a whole sentence for a student.
var (
	ErrNoAnswer         = toStudent("Type a number, such as 3, 2/3 or 0.67.")
	ErrLongAnswer       = toStudent("That is too long. Work out a part of it first.")
	ErrOpenBracket      = toStudent("A bracket is still open. Close it with ).")
	ErrUnopened         = toStudent("There is a ) with no ( before it.")
	ErrMissingNumber    = toStudent("A number is missing. Put one on each side of + - * and /.")
	ErrMissingSign      = toStudent("Put + - * or / between two numbers.")
	ErrPower            = toStudent("Only ^2 and ^3 can be worked out.")
	ErrNeedsPercentSign = toStudent("If that is a percentage, put % after it.")
	ErrTooFewDigits     = toStudent("That is close. Keep more digits, or use fractions.")
	ErrDivisionByZero   = toStudent("That divides by zero.")
)

// NotANumber is the fault of a typed answer that has something else where a number belongs.
func NotANumber(text string) error {
	return toStudent(fmt.Sprintf("%q is not a number. Type one such as 3, 2/3 or 0.67.", text))
}

func toStudent(sentence string) error { return errors.New(sentence) }
