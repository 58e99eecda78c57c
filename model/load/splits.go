package load

import (
	"slices"

	"scorelens/model"
	"scorelens/model/detect"
	"scorelens/model/message"
)

func (b *block) takeSplits() {
	if s := b.roles.Split; s != nil {
		b.splits = optionalColumn[*model.Groups]{values: b.groupsOf(s.Grouping), name: s.Name, from: b.tableImporter}
	}
}

// heldOut is the splits whose rows make a model's headline.
type heldOut struct {
	names    []string
	isChosen []bool // for each of the block's splits
	rank     detect.SplitRank
	// These describe the splits that have rows which the model could use, and are not chosen.
	leavesOutRows, leavesOutTraining bool
}

// chooseHeldOut takes the best-ranked splits among those that have selected rows,
// so that a test set without labels gives way to the validation set.
func (b *block) chooseHeldOut(s selection) heldOut {
	splits, ranks := b.splits.values, b.splits.from.roles.Split.Ranks
	usable := groupsAt(splits, s.rows).Names
	h := heldOut{isChosen: make([]bool, len(splits.Names))}
	for _, name := range usable {
		h.rank = max(h.rank, ranks[name])
	}
	if b.options.isForPicking {
		h.rank = rankToPickOn(usable, ranks, h.rank)
	}
	for _, name := range usable {
		if ranks[name] == h.rank || h.rank == detect.TrainingSplit {
			h.names = append(h.names, name)
			h.isChosen[slices.Index(splits.Names, name)] = true
		} else {
			h.leavesOutRows = true
			h.leavesOutTraining = h.leavesOutTraining || ranks[name] == detect.TrainingSplit
		}
	}
	return h
}

// rankToPickOn prefers the splits that are meant for tuning, which leaves the test rows to check the threshold.
func rankToPickOn(splits []string, ranks map[string]detect.SplitRank, best detect.SplitRank) detect.SplitRank {
	for _, rank := range []detect.SplitRank{detect.ValidationSplit, detect.CalibrationSplit} {
		if rank < best && slices.ContainsFunc(splits, func(name string) bool { return ranks[name] == rank }) {
			return rank
		}
	}
	return best
}

// headlineDataset is a model on its held-out rows, given the selection of all the rows
// that it can use. Where the groups are the splits, it holds the model on all of those too.
func (b *block) headlineDataset(m detect.Model, classes []model.Class, truth []uint16, usable selection,
) (*model.Dataset, selection) {
	if b.splits.from == nil || b.countOf(usable) == 0 {
		return b.dataset(m, classes, truth, usable), usable
	}
	h := b.chooseHeldOut(usable)
	s := usable
	if h.leavesOutRows {
		splits := b.splits.values
		s = b.selectRows(m, classes, func(row int) bool {
			split := splits.Of[row]
			// A missed row that only the truth file has may well be held out, and leaving it out would flatter.
			isUnknown := at(b.own, row) < 0 && splits.Names[split] == message.UnnamedGroup
			return !h.isChosen[split] && !isUnknown
		})
	}
	d := b.dataset(m, classes, truth, s)
	switch {
	case h.leavesOutRows:
		d.Origin.Split = b.splits.name
		d.Origin.HeldOut = h.names
		b.addNote(message.HeadlineIsHeldOut(b.splits.name, h.names, h.leavesOutTraining))
	case h.rank == detect.TrainingSplit:
		b.addNote(message.OnlyTrainingRows(b.splits.name))
	}
	if d.Groups != nil && d.Groups.Kind == model.Splits {
		d.AllSplits = b.dataset(m, classes, truth, usable)
		d.AllSplits.Origin.HeldOut = d.Origin.HeldOut
		all := d.AllSplits.Groups
		d.Groups = &model.Groups{Names: all.Names, Kind: all.Kind, IsCrossed: all.IsCrossed}
		d.Groups.Of = gather(all.Of, indexesIn(s.rows, usable.rows, b.count), 0)
	}
	return d, s
}
