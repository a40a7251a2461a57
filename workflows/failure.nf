// A failed run leaves the earlier results in place, so their report must say that they are.
// The notice is that of pipeline/failed_rerun.py, so either can remove the other's.

def withoutNotice(page) {
    return page.replaceFirst('<p class="verdict bad" id="failed">.*?</p>', '')
}

// It keeps its time, by which an edited result is told.
def rewriteReport(outdir, change) {
    def report = outdir.resolve('report.html')
    if (report.isFile()) {
        def modified = report.lastModified()
        def page = report.getText('UTF-8')
        def changed = change.call(page)
        if (changed != page) {
            report.setText(changed, 'UTF-8')
            report.setLastModified(modified)
        }
    }
}

def removeNotice(outdir) {
    rewriteReport(outdir) { page -> withoutNotice(page) }
}

def showFailureIn(outdir) {
    def run = workflow
    run.onComplete {
        if (!run.success && !run.stubRun && outdir.resolve('run.json').exists()) {
            def time = new Date().format("yyyy-MM-dd 'at' HH:mm")
            def notice = '<p class="verdict bad" id="failed"><b>These are earlier results.</b> ' + "A later run into this folder failed on ${time}, and changed none of them. Its log says why.</p>"
            rewriteReport(outdir) { page -> withoutNotice(page).replaceFirst('<main>', '<main>' + notice) }
        }
    }
}
