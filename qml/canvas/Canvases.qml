import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// The source beside the design.
Splitter {
    id: canvases

    readonly property Carry carry: Carry {
        objectName: "carry"
        session: Session
    }

    SourcePane {
        id: source

        SplitView.fillWidth: true
        SplitView.minimumWidth: 320
        carry: canvases.carry
    }
    DesignPane {
        // Two columns of cards.
        SplitView.preferredWidth: Math.max(444, Math.round(canvases.width * 0.42))
        SplitView.minimumWidth: 280
        carry: canvases.carry
        source: source.canvas
    }
}
