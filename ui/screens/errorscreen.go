package screens

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"scorelens/model/load"
	"scorelens/model/message"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

const (
	minPreviewHeight, minMenuHeight = 6, 8
	// A table of this many columns or fewer, and its menu, take no more than narrowWidth.
	fewColumns, narrowWidth = 5, 100

	retryLabel = "Try again"
)

// ErrorScreen shows why a request could not be loaded, which may be a
// question, with a preview of the table and a menu of what to do next.
type ErrorScreen struct {
	Err error

	host       Navigator
	request    Request
	attempts   int    // in a row that have ended in Err
	title      string // of the preview
	sheet      widget.Sheet
	menu       *dialog.Menu
	menuHeight int // under the preview; 0 if the menu is alone
	width      int // of the preview and the menu
}

// NewErrorScreen returns the screen for a request that failed with err.
func NewErrorScreen(host Navigator, request Request, err error) *ErrorScreen {
	s := &ErrorScreen{Err: err, host: host, request: request, attempts: 1}
	s.request.retried = retried{}
	if request.retried.failure == err.Error() {
		s.attempts += request.retried.attempts
	}
	fault, _ := errors.AsType[*message.Error](err)
	s.choosePreview(fault)
	if question, isQuestion := errors.AsType[*message.Question](err); isQuestion {
		items, digits := s.answerItems(question.Answers)
		s.menu = dialog.NewMenu(host.Theme(), "A question about "+question.File, append(items, s.otherItems()...))
		s.menu.Intro = question.Prompt
		s.menu.MoreActions = digits
		s.menu.Box.Colour = theme.Accent
		return s
	}
	items := append(s.remedyItems(fault), s.otherItems()...)
	s.menu = dialog.NewMenu(host.Theme(), "This could not be opened", items)
	s.menu.Intro = err.Error()
	if fault != nil && fault.Remedy != "" {
		s.menu.Intro = strings.Replace(err.Error(), ". "+fault.Remedy, ".\n"+fault.Remedy+".", 1)
	}
	if s.attempts > 1 {
		s.menu.Box.Title = "This still could not be opened"
		s.menu.Intro = fmt.Sprintf("It was read again (attempt %d), with the same error.\n%s", s.attempts, s.menu.Intro)
		s.menu.Move(slices.IndexFunc(items, func(item dialog.Item) bool { return item.Label == retryLabel }))
	}
	s.menu.Box.Colour = theme.Warning
	return s
}

// choosePreview shows the truth file if the fault, which may be nil, is in it.
func (s *ErrorScreen) choosePreview(fault *message.Error) {
	state := s.request.State
	preview := state.Preview
	s.title = state.File
	if fault != nil && fault.File == s.request.LoadOptions.Truth && len(state.TruthPreview.Names) > 0 {
		preview = state.TruthPreview
		s.title = fault.File
	}
	if fault != nil && fault.File != s.title {
		fault = nil
	}
	s.sheet = sheetOf(preview, fault)
}

// answerItems lists a question's answers, and gives each of the first nine a digit.
func (s *ErrorScreen) answerItems(answers []message.Answer) (items []dialog.Item, digits []keys.Action) {
	numbered := min(len(answers), 9)
	for i, answer := range answers {
		item := dialog.Item{Label: answer.String(), Detail: answer.Hint, Do: func() { s.loadWith(answer) }}
		if i < numbered {
			item.Key = strconv.Itoa(i + 1)
			digits = append(digits, keys.On("", "answer "+item.Label, item.Do, item.Key))
		}
		items = append(items, item)
	}
	if numbered > 0 { // the first key stands for them all in hints and help
		label := strings.TrimSuffix("1-"+strconv.Itoa(numbered), "-1")
		digits[0] = keys.On(label, "give that answer", items[0].Do, "1").Each("", "answer "+items[0].Label).Hinted("answer")
	}
	return items, digits
}

// remedyItems offers only what can mend a fault, which is nil for an error that is not about the input.
func (s *ErrorScreen) remedyItems(fault *message.Error) (items []dialog.Item) {
	if fault == nil {
		return []dialog.Item{{Label: retryLabel, Do: s.retry}}
	}
	for _, flag := range fault.Flags() {
		if s.isReadingFlag(message.Answer{Flag: flag, Value: "1"}) {
			give := func() { s.askForFlag(message.Argument(flag)+" ", fault.Remedy+".") }
			items = append(items, dialog.Item{Label: "Give " + message.Argument(flag), Do: give})
		}
	}
	retry := dialog.Item{Label: retryLabel, Detail: "after fixing the file", Do: s.retry}
	switch {
	case errors.Is(fault, message.ErrNothingWritten):
		retry.Detail = "once the file has been written"
	case fault.Line > 0:
		retry.Detail = "after fixing line " + strconv.Itoa(fault.Line)
	}
	if !s.hasStream() || fault.File == s.request.LoadOptions.Truth {
		items = append(items, retry)
	}
	if s.hasPreview() || fault.Line > 0 { // a file that was not read cannot have been misread
		const help = "One flag and its value, such as --encoding windows-1251, --delimiter ;, --decimal , or --positive yes."
		add := func() { s.askForFlag("--", help) }
		items = append(items, dialog.Item{Label: "Add a flag", Detail: "if the file was misread", Do: add})
	}
	return items
}

func (s *ErrorScreen) otherItems() []dialog.Item {
	open := dialog.Item{Label: "Open another file", Do: s.host.OpenFile}
	if !s.hasPreview() {
		return []dialog.Item{open}
	}
	return []dialog.Item{{Label: "Choose the columns", Do: func() { s.host.PickColumns(s.request) }}, open}
}

func (s *ErrorScreen) hasPreview() bool { return len(s.request.State.Preview.Names) > 0 }

func (s *ErrorScreen) hasStream() bool {
	return slices.ContainsFunc(s.request.Inputs, func(input load.Input) bool { return input.Stream != nil })
}

func (s *ErrorScreen) isReadingFlag(answer message.Answer) bool {
	return slices.Contains(s.request.LoadOptions.With(answer).Args(), message.Argument(answer.Flag))
}

// loadWith loads again with one more flag. A flag with no value needs a file.
func (s *ErrorScreen) loadWith(answer message.Answer) {
	if answer.Value == "" {
		s.host.Browse("The file for --"+answer.Flag, func(path string) {
			answer.Value = path
			s.loadWith(answer)
		})
		return
	}
	request := s.request
	request.LoadOptions = request.LoadOptions.With(answer)
	s.host.Load(request)
}

// retry reads the files again. A stream can be read only once, so its loader is kept.
func (s *ErrorScreen) retry() {
	request := s.request
	request.retried = retried{s.Err.Error(), s.attempts}
	if !s.hasStream() {
		request.Loader = nil
		request.Files = nil
	}
	s.host.Load(request)
}

func (s *ErrorScreen) askForFlag(text, help string) {
	s.host.Open(dialog.NewPrompt(s.host.Theme(), "Add a flag", help, text, s.addFlag))
}

func (s *ErrorScreen) addFlag(text string) error {
	text = strings.TrimLeft(text, "- ")
	end := strings.IndexAny(text, " =")
	if end < 0 || strings.TrimSpace(text[end+1:]) == "" {
		return errors.New("type a flag and then its value, such as --encoding windows-1251")
	}
	answer := message.Answer{Flag: text[:end], Value: strings.TrimSpace(text[end+1:])}
	if !s.isReadingFlag(answer) {
		return fmt.Errorf("--%s is not one of the flags for reading a file", answer.Flag)
	}
	s.loadWith(answer)
	return nil
}

// Back is what esc does.
func (s *ErrorScreen) Back() func() { return s.host.ShowHome }

// Actions are the screen's keys.
func (s *ErrorScreen) Actions() []keys.Action { return s.menu.Actions() }

// Update lays the menu out, under the preview if there is room for both.
func (s *ErrorScreen) Update(width, height int) {
	if s.hasPreview() && height >= minPreviewHeight+minMenuHeight {
		s.width = width
		if len(s.sheet.Names) <= fewColumns {
			s.width = min(width, narrowWidth)
		}
		s.menuHeight = s.menu.Resize(s.width, height-minPreviewHeight)
		return
	}
	s.menuHeight = 0
	s.menu.Update(width, height)
}

// Draw draws the preview and the menu.
func (s *ErrorScreen) Draw(area canvas.Area) {
	if s.menuHeight == 0 {
		s.menu.Draw(area)
		return
	}
	const frameAndNames = 3
	previewHeight := max(len(s.sheet.Rows)+frameAndNames, minPreviewHeight)
	height := min(previewHeight+s.menuHeight, area.H)
	area = area.Sub(0, (area.H-height)/2, area.W, height).Centred(s.width)
	top, bottom := area.SplitBottom(s.menuHeight)
	s.sheet.Draw(widget.Panel{Title: s.title}.Draw(top))
	s.menu.DrawIn(bottom)
}
