pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

Flickable {
    id: page

    component Heading: PlainText {
        Layout.topMargin: Theme.gap
        color: Theme.mutedText
        font: Theme.strongFont
    }

    contentHeight: column.y + column.height + 20
    boundsBehavior: Flickable.StopAtBounds
    clip: true
    ScrollBar.vertical: Scroller {}

    StartModel {
        id: start

        session: Session
    }
    ColumnLayout {
        id: column

        x: Math.round((page.width - width) / 2)
        y: Math.max(20, Math.round((page.height - height) * 0.36))
        width: Math.min(page.width - 64, 1000)
        spacing: 10

        RowLayout {
            Layout.bottomMargin: 6
            spacing: 16

            Icon {
                name: "logo"
                color: "transparent"
                size: 56
            }
            ColumnLayout {
                spacing: 2

                PlainText {
                    text: "Rowsmith"
                    font.family: Theme.titleFont.family
                    font.pixelSize: 26
                    font.weight: Font.DemiBold
                }
                Paragraph {
                    text: "Drag your relational tables into an HBase design, and see what it breaks and what each query costs."
                }
            }
        }
        Repeater {
            model: start.recoverable

            Rectangle {
                id: lost

                required property var row
                required property int index

                Layout.fillWidth: true
                implicitHeight: 48
                radius: 10
                color: Theme.soft(Theme.warning)

                RowLayout {
                    anchors.fill: parent
                    anchors.leftMargin: 16
                    anchors.rightMargin: 10
                    spacing: Theme.gap

                    Icon {
                        name: "clock"
                        color: Theme.warning
                    }
                    PlainText {
                        Layout.fillWidth: true
                        text: "Rowsmith stopped with unsaved work on " + lost.row.name + " (" + lost.row.time + ")."
                    }
                    PushButton {
                        text: "Discard"
                        onClicked: start.discard(lost.index)
                    }
                    PushButton {
                        objectName: "recover"
                        text: "Recover"
                        highlighted: true
                        onClicked: start.recover(lost.index)
                    }
                }
            }
        }
        RowLayout {
            spacing: Theme.padding

            StartTile {
                main: true
                text: "Import a schema"
                icon.name: "import"
                summary: "A SQL script or dump, a SQLite database, or a diagram. You can also drop it on this window."
                onClicked: Commands.open.trigger()
            }
            StartTile {
                objectName: "paste"
                text: "Paste text"
                icon.name: "paste"
                summary: "CREATE TABLE statements, DBML, Mermaid, PlantUML or Prisma."
                onClicked: Commands.paste.trigger()
            }
            StartTile {
                text: "Live database"
                icon.name: "database"
                summary: "Read PostgreSQL, MySQL or MariaDB."
                onClicked: Session.openForm("database")
            }
            StartTile {
                text: "Open a project"
                icon.name: "folder"
                summary: "Go on with a .rowsmith file."
                onClicked: Commands.open.trigger()
            }
        }
        Heading {
            visible: start.recent.count > 0
            text: "Recent"
        }
        GridLayout {
            columns: 2
            columnSpacing: 24
            rowSpacing: 0

            Repeater {
                model: start.recent

                RowLayout {
                    id: recent

                    required property var row

                    Layout.maximumWidth: (column.width - 24) / 2
                    Layout.preferredWidth: column.width
                    spacing: 0

                    ListRow {
                        Layout.fillWidth: true
                        text: recent.row.name
                        detail: recent.row.folder
                        icon.name: "file"
                        onClicked: Session.files.openPath(recent.row.path)
                    }
                    IconButton {
                        text: "Remove " + recent.row.name + " from this list"
                        icon.name: "close"
                        opacity: over.hovered || visualFocus ? 1 : 0
                        onClicked: start.forget(recent.row.path)
                    }
                    HoverHandler {
                        id: over
                    }
                }
            }
        }
        Heading {
            text: "New to HBase? Each tutorial takes about five minutes"
        }
        GridLayout {
            columns: column.width < 760 ? 2 : 3
            columnSpacing: Theme.padding
            rowSpacing: Theme.gap

            Repeater {
                model: Tutor.tutorials

                TutorialTile {}
            }
        }
        Heading {
            text: "Or explore an example on your own"
        }
        GridLayout {
            columns: 3
            columnSpacing: Theme.padding
            rowSpacing: Theme.padding

            Repeater {
                model: start.examples

                StartTile {
                    required property var row

                    objectName: row.name
                    text: row.title
                    icon.name: "book"
                    summary: row.summary
                    onClicked: Session.files.openExample(row.name)
                }
            }
        }
    }
}
