//go:build !headless

package gui

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/widgets"
)

// toolDelay keeps a tool from working through the library after every batch of an import.
const toolDelay = 700 * time.Millisecond

// tool is a screen that takes the place of the documents.
type tool interface {
	content() fyne.CanvasObject
	// refresh is called when the screen comes into view, and when the library changes while it is.
	refresh()
	bindings() []binding
}

type toolID int

// The tools, in the order of the sidebar.
const (
	noTool toolID = iota
	manuscriptTool
	tagsTool
	automationTool
	insightsTool
	learningTool
	vocabulariesTool
	catalogueTool
	labTool
	backupsTool
)

type toolKind struct {
	id    toolID
	label string
	icon  fyne.Resource
	build func(*Window) tool
	// key goes to it with Control.
	key fyne.KeyName
}

func toolKinds() []toolKind {
	return []toolKind{
		{manuscriptTool, tr("Manuscript"), theme.DocumentCreateIcon(), newManuscriptScreen, fyne.Key5},
		{tagsTool, tr("Manage tags"), ownIcon("tag"), newTagsScreen, fyne.Key6},
		{automationTool, tr("Folders and rules"), theme.FolderIcon(), newAutomationScreen, fyne.Key7},
		{insightsTool, tr("Insights"), ownIcon("chart"), newInsightsScreen, fyne.Key8},
		{learningTool, tr("Retrain"), ownIcon("spark"), newLearningScreen, fyne.Key9},
		{vocabulariesTool, tr("Vocabularies"), ownIcon("concept"), newVocabulariesScreen, fyne.KeyT},
		{catalogueTool, tr("Catalogue"), ownIcon("record"), newCatalogueScreen, fyne.KeyK},
		{labTool, tr("Lab"), ownIcon("flask"), newLabScreen, fyne.KeyL},
		{backupsTool, tr("Backups"), theme.HistoryIcon(), newBackupsScreen, fyne.KeyB},
	}
}

// stage is what lies to the right of the sidebar.
type stage struct {
	body *fyne.Container
	// detail holds the open document, or the actions on several.
	detail *fyne.Container
	panes  *widgets.Dock
	// welcome and arriving are the screens of an empty library. The former shows the style that it was made for.
	welcome, arriving fyne.CanvasObject
	welcomeStyle      string
	tool              toolID
	// tools are built when they are first shown.
	tools      map[toolID]tool
	refreshDue bool
	// toolCtx ends when the tool is left.
	toolCtx context.Context
	visit   latest
}

func (w *Window) setStage() {
	w.stage = stage{body: container.NewStack(), detail: container.NewStack(w.review.content), tools: map[toolID]tool{}}
	w.arriving = newArriving()
	w.panes = w.dock("documents", 300, false, w.documents.content, w.detail)
}

func (w *Window) toolOf(id toolID) tool {
	if w.tools[id] == nil {
		w.tools[id] = toolKinds()[id-manuscriptTool].build(w)
	}
	return w.tools[id]
}

// showTool shows a tool, or the documents for noTool.
func (w *Window) showTool(id toolID) {
	if id == w.tool {
		return
	}
	w.native.Canvas().Unfocus()
	if w.tool, w.toolCtx = id, w.visit.next(w.ctx); id != noTool {
		w.toolOf(id).refresh()
	}
	w.present()
}

// browse shows a part of the library.
func (w *Window) browse(part app.View) {
	w.documents.goTo(part)
	w.panes.Fold(false)
	w.showTool(noTool)
}

// present puts on screen what the state asks for.
func (w *Window) present() {
	title := appName
	switch {
	case w.tool != noTool:
		replace(w.body, w.tools[w.tool].content())
		title = toolKinds()[w.tool-manuscriptTool].label + " – " + appName
	case !w.documents.empty():
		title = w.presentDocuments()
	case !w.documents.listed:
	case w.imports.importing() || w.review.id != 0:
		replace(w.body, w.arriving)
	default:
		if style := w.desk.Library.Policy().Style; w.welcome == nil || style != w.welcomeStyle {
			w.welcome, w.welcomeStyle = w.newWelcome(), style
		}
		replace(w.body, w.welcome)
	}
	if title != w.native.Title() {
		w.native.SetTitle(title)
	}
	w.sidebar.mark()
}

func (w *Window) presentDocuments() (title string) {
	replace(w.body, w.panes)
	if w.documents.several() {
		replace(w.detail, w.selection.content)
	} else if replace(w.detail, w.review.content); w.review.doc != nil {
		return windowTitle(&w.review.doc.Entry)
	}
	return appName
}

func (w *Window) refreshTool() {
	if w.tool != noTool {
		w.tools[w.tool].refresh()
	}
}

func (w *Window) refreshToolSoon() {
	if w.tool != noTool && !w.refreshDue {
		w.refreshDue = true
		w.after(w.ctx, toolDelay, func() {
			w.refreshDue = false
			w.refreshTool()
		})
	}
}
