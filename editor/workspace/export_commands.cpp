#include "editor/workspace/export_commands.h"

#include "core/exchange/export_files.h"
#include "core/exchange/overwrite_check.h"
#include "editor/base/qt_conversions.h"
#include "editor/widgets/details_bar.h"
#include "editor/widgets/dialogs.h"
#include "editor/workspace/document_tab.h"
#include "editor/workspace/export_dialog.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMimeData>

namespace stateyard::workspace {
namespace {

// The file dialog has asked only about the file that the user named.
bool mayWriteCompanion(QWidget& parent, const std::filesystem::path& path, const format::SidecarFile& sidecar) {
    const std::filesystem::path beside = exchange::sidecarPathOf(path, sidecar);
    return !exchange::isSidecarPathTaken(beside, sidecar) ||
           widgets::confirm(parent, QFileInfo(beside).fileName() +
                                        " belongs with this export, but Stateyard did not write "
                                        "the file of that name. Replace it?");
}

} // namespace

void exportWithDialog(DocumentTab& open) {
    ExportDialog dialog(*open.page.window(), open.document, open.file.machineToSave());
    if (dialog.exec() != QDialog::Accepted)
        return;
    // Now, since a file dialog leaves the document free to change.
    const auto exported = dialog.exported();
    const exchange::FormatNames& names = exchange::namesOf(dialog.format());
    const QString path = widgets::askForFileToWrite(*open.page.window(), "Export as " + toQt(names.title),
                                                    toQt(names.title), toQt(names.ending),
                                                    open.file.suggestedPath(toQt(names.ending), QDir::currentPath()));
    if (path.isEmpty())
        return;
    const auto fail = [&](const std::string& why) {
        widgets::showError(open.page, QDir::toNativeSeparators(path) + " was not exported.", toQt(why));
    };
    if (!exported)
        return fail(exported.error());
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(open.file.path()))
        return fail("That is the machine's own file. Choose another name, or use Save.");
    const std::filesystem::path target = QFileInfo(path).filesystemAbsoluteFilePath();
    if (exported->sidecar && !mayWriteCompanion(*open.page.window(), target, *exported->sidecar))
        return;
    const auto notes = exchange::writeExport(target, *exported);
    if (!notes)
        return fail(notes.error());
    std::vector<format::ImportNote> remarks;
    for (const std::string& note : *notes)
        remarks.push_back({0, note});
    open.exportReport->showSummary("Exported " + QFileInfo(path).fileName(), remarks);
}

void copyAsPicture(DocumentTab& open) {
    const render::PictureExporter picture(open.document,
                                          {.only = open.document.selection(), .dark = style::Theme::isDark()});
    auto* data = new QMimeData;
    if (const QImage image = picture.image(); !image.isNull())
        data->setImageData(image);
    data->setData("image/svg+xml", picture.svg());
    QGuiApplication::clipboard()->setMimeData(data);
    QString message = picture.isWhole() ? "Copied the machine as a picture" : "Copied the selection as a picture";
    for (const std::string& loss : picture.losses(exchange::Format::Png))
        message += "; " + toQt(loss);
    open.document.showMessage(message);
}

} // namespace stateyard::workspace
