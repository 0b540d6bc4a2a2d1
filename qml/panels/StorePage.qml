import QtQuick
import Rowsmith

Item {
    EmptyState {
        iconName: "database"
        title: "Store"
    }
}
