"""Pages, dialogs and widgets on a canvas of cells. It knows nothing of Rummy."""
