package train

import (
	"context"

	"catchword/core/method"
)

// topicDocuments caps what one corpus gives, so that the largest do not take all the topics.
const topicDocuments = 5000

// buildTopics fits the topics of the topicalpagerank method.
func (b *builder) buildTopics(ctx context.Context) error {
	if err := b.loadDocuments(); err != nil {
		return err
	}
	var examples []method.Example
	taken := make(map[*corpus]int)
	for _, d := range b.train {
		if taken[d.corpus]++; taken[d.corpus] <= topicDocuments {
			examples = append(examples, method.Example{Doc: d.Document})
		}
	}
	model, err := method.Learn(ctx, "topicalpagerank", examples, nil)
	if err != nil {
		return err
	}
	return b.save("models/topics.bin", model)
}
