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
	"scorelens/ui/widget"
)

// ErrorScreen shows why a request could not be loaded, which may be a
// question, with a preview of the table and a menu of what to do next.
type ErrorScreen struct {
	Err error

	host       Navigator
	request    Request
	menu       *dialog.Menu
	menuHeight int // under the preview; 0 if the menu is alone
}

// NewErrorScreen returns the screen for a request that failed with err.
func NewErrorScreen(host Navigator, request Request, err error) *ErrorScreen {
	s := &ErrorScreen{Err: err, host: host, request: request}
	title, intro := "This could not be opened", err.Error()
	var items []dialog.Item
	var digits []keys.Action
	question, isQuestion := errors.AsType[*message.Question](err)
	if isQuestion {
		title = "A question about " + question.File
		intro = question.Prompt
		items, digits = s.answerItems(question.Answers)
	}
	if s.hasPreview() {
		items = append(items, dialog.Item{Label: "Choose the columns", Do: func() { host.PickColumns(request) }})
	}
	if !isQuestion {
		items = append(items,
			dialog.Item{Label: "Try again", Detail: "after fixing the file", Do: s.retry},
			dialog.Item{Label: "Add a flag", Detail: "such as --encoding or --delimiter", Do: s.askForFlag})
	}
	items = append(items, dialog.Item{Label: "Open another file", Do: host.OpenFile})
	if len(digits) > 0 {
		for i := len(digits); i < len(items); i++ {
			items[i].Label = "   " + items[i].Label // in line with those that have a digit
		}
	}
	s.menu = dialog.NewMenu(host.Theme(), title, items)
	s.menu.Intro = intro
	s.menu.MoreActions = digits
	s.menu.Box.IsHighlighted = s.hasPreview()
	return s
}

// answerItems lists a question's answers, and gives each of the first nine a digit.
func (s *ErrorScreen) answerItems(answers []message.Answer) (items []dialog.Item, digits []keys.Action) {
	numbered := min(len(answers), 9)
	for i, answer := range answers {
		choose := func() { s.loadWith(answer) }
		label := answer.String()
		if i < numbered {
			digit := strconv.Itoa(i + 1)
			digits = append(digits, keys.On("", "", choose, digit))
			label = digit + "  " + label
		}
		items = append(items, dialog.Item{Label: label, Detail: answer.Hint, Do: choose})
	}
	if numbered > 0 { // the first key stands for them all in hints and help
		label := strings.TrimSuffix("1-"+strconv.Itoa(numbered), "-1")
		digits[0] = keys.On(label, "give that answer", items[0].Do, "1").Hinted("answer")
	}
	return items, digits
}

func (s *ErrorScreen) hasPreview() bool { return len(s.request.State.Preview.Names) > 0 }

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
	if !slices.ContainsFunc(request.Inputs, func(input load.Input) bool { return input.Stream != nil }) {
		request.Loader = nil
		request.Files = nil
	}
	s.host.Load(request)
}

func (s *ErrorScreen) askForFlag() {
	const help = "One flag and its value, such as --encoding windows-1251, --delimiter ;, --decimal , or --positive yes."
	s.host.Open(dialog.NewPrompt(s.host.Theme(), "Add a flag", help, "--", s.addFlag))
}

func (s *ErrorScreen) addFlag(text string) error {
	text = strings.TrimLeft(text, "- ")
	end := strings.IndexAny(text, " =")
	if end < 0 || strings.TrimSpace(text[end+1:]) == "" {
		return errors.New("type a flag and then its value, such as --encoding windows-1251")
	}
	answer := message.Answer{Flag: text[:end], Value: strings.TrimSpace(text[end+1:])}
	if !slices.Contains(s.request.LoadOptions.With(answer).Args(), "--"+answer.Flag) {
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
	const minPreviewHeight, minMenuHeight = 6, 8
	if s.hasPreview() && height >= minPreviewHeight+minMenuHeight {
		s.menuHeight = s.menu.Resize(width, height-minPreviewHeight)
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
	top, bottom := area.SplitBottom(s.menuHeight)
	state := s.request.State
	sheet := widget.Sheet{Names: state.Preview.Names, Rows: state.Preview.Rows, Cursor: -1}
	sheet.Draw(widget.Panel{Title: state.File}.Draw(top))
	s.menu.DrawIn(bottom)
}
