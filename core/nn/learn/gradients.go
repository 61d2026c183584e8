package learn

import (
	"errors"
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"catchword/core/nn"
)

// A Gradient is the slope of a loss along one parameter. Its values are valid until the graph's Reset.
type Gradient struct {
	Param  *nn.Param
	Values []float32
}

// Gradients runs the steps that a graph recorded and differentiates loss, a single value, with respect to
// each parameter that it depends on. Steps that the loss does not depend on are not run.
//
// Batches differ in shape, so each gets its own gorgonia graph, which is cheap with so few nodes.
func Gradients(g *nn.Graph, loss *nn.Tensor) ([]Gradient, error) {
	steps := stepsBefore(loss, g.Steps())
	if len(loss.Data) != 1 || len(steps) == 0 {
		return nil, errors.New("the loss must be one value that depends on a parameter in training")
	}
	b := builder{graph: gorgonia.NewGraph(), nodes: map[*nn.Tensor]*gorgonia.Node{}}
	for i, step := range steps {
		if err := b.add(g, i, step); err != nil {
			return nil, err
		}
	}
	one := g.Input(1, 1)
	one.Data[0] = 1
	nodes, err := gorgonia.Backpropagate(gorgonia.Nodes{b.nodes[loss]}, gorgonia.Nodes{b.input("∂loss", one)}, b.inputs)
	if err != nil {
		return nil, fmt.Errorf("differentiating: %w", err)
	}
	machine := gorgonia.NewTapeMachine(b.graph)
	defer machine.Close()
	if err := machine.RunAll(); err != nil {
		return nil, fmt.Errorf("running the graph: %w", err)
	}
	gradients := make([]Gradient, len(nodes))
	for i, p := range b.params {
		gradients[i] = Gradient{p, floats(nodes[i].Value())[:len(p.Data)]}
	}
	return gradients, nil
}

func stepsBefore(loss *nn.Tensor, steps []nn.Step) []nn.Step {
	needed := map[*nn.Tensor]bool{loss: true}
	for _, step := range slices.Backward(steps) {
		for _, in := range step.In {
			needed[in] = needed[in] || needed[step.Out]
		}
	}
	return slices.DeleteFunc(slices.Clone(steps), func(s nn.Step) bool { return !needed[s.Out] })
}

type builder struct {
	graph  *gorgonia.ExprGraph
	nodes  map[*nn.Tensor]*gorgonia.Node
	params []*nn.Param
	inputs gorgonia.Nodes // of params
}

func (b *builder) input(name string, t *nn.Tensor) *gorgonia.Node {
	return gorgonia.NewVector(b.graph, tensor.Float32,
		gorgonia.WithName(name), gorgonia.WithShape(flatLength(t)), gorgonia.WithValue(flat(t)))
}

func (b *builder) add(g *nn.Graph, index int, step nn.Step) (err error) {
	op := &fusedOp{graph: g, step: step}
	var children gorgonia.Nodes
	for i, in := range step.In {
		if !in.Learns() {
			continue
		}
		if b.nodes[in] == nil {
			if in.Param() == nil {
				return errors.New("a tensor of an earlier batch was used")
			}
			b.nodes[in] = b.input(fmt.Sprint(in.Param().Name, "#", len(b.params)), in)
			b.params, b.inputs = append(b.params, in.Param()), append(b.inputs, b.nodes[in])
		}
		op.learning, children = append(op.learning, i), append(children, b.nodes[in])
	}
	op.vectorOp = vectorOp{fmt.Sprintf("%T#%d", step.Op, index), len(children), flatLength(step.Out)}
	b.nodes[step.Out], err = gorgonia.ApplyOp(op, children...)
	return err
}
