package table

// parsePlainTime reads the usual forms of [ParseTime] many times faster than
// package time: a date, perhaps with minutes, seconds, a fraction and Z or ±hh:mm.
// It reports false for anything else, which may still be a time.
func parsePlainTime(cell []byte) (seconds float64, isPlain bool) {
	if len(cell) < len("2006-01-02") || cell[4] != '-' || cell[7] != '-' {
		return 0, false
	}
	century, year, month, day := twoDigits(cell), twoDigits(cell[2:]), twoDigits(cell[5:]), twoDigits(cell[8:])
	if century > 99 || year > 99 || month < 1 || month > 12 || day < 1 {
		return 0, false
	}
	year += 100 * century
	if day > 28 && day > daysIn(year, month) {
		return 0, false
	}
	clock, nanoseconds, isPlain := parseClock(cell[10:])
	return float64(daysSince1970(year, month, day)*24*60*60+clock) + float64(nanoseconds)/1e9, isPlain
}

// parseClock reads what follows a date.
func parseClock(text []byte) (seconds, nanoseconds int64, isPlain bool) {
	if len(text) < len("T15:04") || text[0] != 'T' && text[0] != ' ' || text[3] != ':' {
		return 0, 0, len(text) == 0
	}
	hour, minute, second := twoDigits(text[1:]), twoDigits(text[4:]), int64(0)
	text = text[6:]
	if len(text) >= len(":05") && text[0] == ':' {
		second = twoDigits(text[1:])
		nanoseconds, text = cutFraction(text[3:])
	}
	return (hour*60+minute)*60 + second, nanoseconds, hour < 24 && minute < 60 && second < 60 && isPlainZone(text)
}

func cutFraction(text []byte) (nanoseconds int64, rest []byte) {
	if len(text) < 2 || text[0] != '.' || text[1]-'0' > 9 {
		return 0, text
	}
	text = text[1:]
	for place := int64(1e8); len(text) > 0 && text[0]-'0' <= 9; place /= 10 {
		nanoseconds += place * int64(text[0]-'0')
		text = text[1:]
	}
	return nanoseconds, text
}

func isPlainZone(text []byte) bool {
	if len(text) != len("+07:00") {
		return len(text) == 0 || string(text) == "Z"
	}
	return (text[0] == '+' || text[0] == '-') && text[3] == ':' && twoDigits(text[1:]) < 24 && twoDigits(text[4:]) < 60
}

// twoDigits returns the number that a text starts with, or else one above 99.
func twoDigits(text []byte) int64 {
	tens, ones := text[0]-'0', text[1]-'0'
	if tens > 9 || ones > 9 {
		return 100
	}
	return int64(10*tens + ones)
}

func daysIn(year, month int64) int64 {
	return daysSince1970(year+month/12, month%12+1, 1) - daysSince1970(year, month, 1)
}

// daysSince1970 counts in years that start in March, so that a leap day comes last.
func daysSince1970(year, month, day int64) int64 {
	const daysIn400Years, daysBefore1970 = 146_097, 719_468
	year += 400 // so that no division is of a negative year
	if month <= 2 {
		year--
		month += 12
	}
	return 365*year + year/4 - year/100 + year/400 + (153*(month-3)+2)/5 + day - 1 - daysIn400Years - daysBefore1970
}
