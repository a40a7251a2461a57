include { WGBS_COUNT           } from '../modules/wgbs_count'
include { WGBS_BIN             } from '../modules/wgbs_bin'
include { CHIP_COUNT           } from '../modules/chip_count'
include { CHIP_FOLD_CHANGE     } from '../modules/chip_fold_change'
include { CALL_DMRS            } from '../modules/call_dmrs'
include { REPTILE_TRAINING_SET } from '../modules/reptile_training_set'
include { REPTILE_FEATURES     } from '../modules/reptile_features'
include { REPTILE_TRAIN        } from '../modules/reptile_train'
include { REPTILE_REFERENCES   } from '../modules/reptile_references'
include { REPTILE_PREDICT      } from '../modules/reptile_predict'
include { REPTILE_SCORE        } from '../modules/reptile_score'
include { GEP_TRAINING_SET     } from '../modules/gep_training_set'
include { GEP_TRAIN            } from '../modules/gep_train'
include { GEP_PREDICT          } from '../modules/gep_predict'
include { COMBINE              } from '../modules/combine'
include { ACTIVITY_SCORE       } from '../modules/activity_score'
include { CONSENSUS            } from '../modules/consensus'
include { RECORD_RUN           } from '../modules/record_run'
include { REPORT               } from '../modules/report'
include { ready ; named } from './files'

// Fan the jobs out. Each step may read whatever the steps above it made.
workflow STEPS {
    take:
    jobs    // job
    sources // [name, path]

    main:
    def files = sources
    files = files.mix(named(WGBS_COUNT(ready('wgbs-count', jobs, files)).made))
    files = files.mix(named(WGBS_BIN(ready('wgbs-bin', jobs, files)).made))
    files = files.mix(named(CHIP_COUNT(ready('chip-count', jobs, files)).made))
    files = files.mix(named(CHIP_FOLD_CHANGE(ready('chip-fold-change', jobs, files)).made))
    files = files.mix(named(CALL_DMRS(ready('call-dmrs', jobs, files)).made))
    files = files.mix(named(REPTILE_TRAINING_SET(ready('reptile-training-set', jobs, files)).made))
    files = files.mix(named(REPTILE_FEATURES(ready('reptile-features', jobs, files)).made))
    files = files.mix(named(REPTILE_TRAIN(ready('reptile-train', jobs, files)).made))
    files = files.mix(named(REPTILE_REFERENCES(ready('reptile-references', jobs, files)).made))
    files = files.mix(named(REPTILE_PREDICT(ready('reptile-predict', jobs, files)).made))
    files = files.mix(named(REPTILE_SCORE(ready('reptile-score', jobs, files)).made))
    files = files.mix(named(GEP_TRAINING_SET(ready('gep-training-set', jobs, files)).made))
    files = files.mix(named(GEP_TRAIN(ready('gep-train', jobs, files)).made))
    files = files.mix(named(GEP_PREDICT(ready('gep-predict', jobs, files)).made))
    files = files.mix(named(COMBINE(ready('combine', jobs, files)).made))
    files = files.mix(named(ACTIVITY_SCORE(ready('activity-score', jobs, files)).made))
    files = files.mix(named(CONSENSUS(ready('consensus', jobs, files)).made))
    files = files.mix(named(RECORD_RUN(ready('record-run', jobs, files)).made))
    REPORT(ready('report', jobs, files))
}
