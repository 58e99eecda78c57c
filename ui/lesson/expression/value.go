package expression

import (
	"errors"
	"fmt"
	"go/token"
	"math"

	"scorelens/model/format"
)

// Value is a number, or a condition whose number is 1 if it holds and otherwise 0.
type Value struct {
	Number   float64
	kind     kind
	rounding float64 // how far a decimal that was written as the screens show it may be from the value
}

// kind says how a value is written.
type kind uint8

const (
	measure kind = iota // with three decimals
	count
	score // with all its digits
	percentage
	condition
)

// IsCondition reports whether the value is true or false, and not a number.
func (v Value) IsCondition() bool { return v.kind == condition }

// String writes a number as the screens do.
func (v Value) String() string {
	switch {
	case math.IsNaN(v.Number) || math.IsInf(v.Number, 0):
		return format.Undefined
	case v.kind == count:
		return format.Count(v.Number)
	case v.kind == score:
		return format.Exact(v.Number)
	case v.kind == percentage:
		return format.Percent(v.Number)
	}
	return format.Metric(v.Number)
}

func truth(holds bool) Value {
	if holds {
		return Value{Number: 1, kind: condition}
	}
	return Value{Number: 0, kind: condition}
}

var errNeedsConditions = errors.New(`"and", "or" and "not" need comparisons, as in: not (fp > 2 and fn > 2)`)

func applyUnary(operator token.Token, operand Value) (Value, error) {
	switch {
	case operator == token.NOT && operand.IsCondition():
		return truth(operand.Number == 0), nil
	case operator == token.NOT:
		return Value{}, errNeedsConditions
	case operator == token.SUB:
		return applyBinary(operator, Value{Number: 0, kind: operand.kind}, operand)
	}
	return Value{}, fmt.Errorf("%s cannot come before a value", operator)
}

func applyBinary(operator token.Token, left, right Value) (Value, error) {
	a, b := left.Number, right.Number
	if operator == token.LAND || operator == token.LOR {
		if !left.IsCondition() || !right.IsCondition() {
			return Value{}, errNeedsConditions
		}
		return truth(a+b == 2 || operator == token.LOR && a+b == 1), nil
	}
	if left.IsCondition() || right.IsCondition() {
		return Value{}, errors.New(`a comparison is not a number; join two with "and", as in: fp > 1 and fp < 5`)
	}
	resultKind := measure
	if left.kind == count && right.kind == count {
		resultKind = count
	}
	switch operator {
	case token.ADD:
		return Value{Number: a + b, kind: resultKind}, nil
	case token.SUB:
		return Value{Number: a - b, kind: resultKind}, nil
	case token.MUL:
		return Value{Number: a * b, kind: resultKind}, nil
	case token.QUO:
		return Value{Number: a / b, kind: measure}, nil
	}
	return compare(operator, a, b, max(left.rounding, right.rounding))
}

// AreEqual reports whether two numbers differ only by the error of floating-point arithmetic.
func AreEqual(a, b float64) bool {
	const tolerance = 1e-12
	return a == b || math.Abs(a-b) <= tolerance*min(math.Abs(a), math.Abs(b))
}

// compare takes numbers within a rounding of each other to be equal. No comparison with an undefined value holds.
func compare(operator token.Token, a, b, rounding float64) (Value, error) {
	isEqual := AreEqual(a, b) || math.Abs(a-b) < rounding
	isLess, isGreater := a < b && !isEqual, a > b && !isEqual
	switch operator {
	case token.EQL:
		return truth(isEqual), nil
	case token.NEQ:
		return truth(isLess || isGreater), nil
	case token.LSS:
		return truth(isLess), nil
	case token.LEQ:
		return truth(isLess || isEqual), nil
	case token.GTR:
		return truth(isGreater), nil
	case token.GEQ:
		return truth(isGreater || isEqual), nil
	}
	return Value{}, fmt.Errorf("there is no operator %s; the operators are + - * / == != < <= > >=", operator)
}
